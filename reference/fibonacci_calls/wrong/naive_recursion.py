# Wrong: really makes every call, 331 million of them for N = 40.
def fib(n: int, calls: list[int]) -> int:
    if n < 2:
        calls[n] += 1
        return n
    return fib(n - 1, calls) + fib(n - 2, calls)


for _ in range(int(input())):
    calls = [0, 0]
    fib(int(input()), calls)
    print(*calls)
