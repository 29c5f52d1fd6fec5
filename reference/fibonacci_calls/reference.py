"""Follow the recursion from the top down, counting the calls with each argument."""

from collections import Counter


def base_calls(arguments: list[int]) -> list[tuple[int, int]]:
    return [(calls[0], calls[1]) for calls in map(calls_made, arguments)]


def calls_made(first: int) -> Counter[int]:
    calls = Counter([first])
    for n in range(first, 1, -1):
        calls[n - 1] += calls[n]
        calls[n - 2] += calls[n]
    return calls
