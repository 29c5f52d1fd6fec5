"""Bracket sequences. A random string of brackets is almost never balanced."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Callable


def _walk(random: Random, length: int, pairs: Sequence[str], alphabet: str, opening: float) -> str:
    """`opening` is the chance to go deeper. Other letters, if there are any, go in between."""
    others = [letter for letter in alphabet if letter not in "".join(pairs)]
    spare = length % 2 + 2 * random.randint(0, length // 4 * bool(others))
    letters: list[str] = []
    closers: list[str] = []
    for left in range(length - spare, 0, -1):
        if closers and (len(closers) == left or random.random() >= opening):
            letters.append(closers.pop())
        else:
            pair = random.choice(pairs)
            letters.append(pair[0])
            closers.append(pair[1])
    places, brackets = set(random.sample(range(length), spare)), iter(letters)
    return "".join(
        random.choice(others or alphabet) if at in places else next(brackets)
        for at in range(length)
    )


def balanced(random: Random, length: int, pairs: Sequence[str], alphabet: str) -> str:
    return _walk(random, length, pairs, alphabet, random.uniform(0.2, 0.8))


def deeply_nested(random: Random, length: int, pairs: Sequence[str], alphabet: str) -> str:
    return _walk(random, length, pairs, alphabet, 1)


def nearly_balanced(random: Random, length: int, pairs: Sequence[str], alphabet: str) -> str:
    letters = list(balanced(random, length, pairs, alphabet))
    if letters:
        one, other = random.randrange(length), random.randrange(length)
        if random.getrandbits(1):
            letters[one], letters[other] = letters[other], letters[one]
        else:
            letters[one] = random.choice(alphabet)
    return "".join(letters)


BRACKET_SHAPES: dict[str, Callable[[Random, int, Sequence[str], str], str]] = {
    "deeply-nested": deeply_nested,
    "balanced": balanced,
    "nearly-balanced": nearly_balanced,
}
