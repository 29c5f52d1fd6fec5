"""Random edits of a text whose format is unknown. A validator must check every result.

A wrong guess at the format costs one call of the validator, so most guesses here are rough.
"""

import re
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any

from stress.describe.drawing import log_uniform

Lines = list[list[str]]
_is_integer = re.compile(r"-?\d{1,30}").fullmatch
#: A count stands on one of the first lines, or shortly before what it counts.
_HEADER_LINES = 3
#: Growing stops after so many edits, or once one that added so many bytes cannot go on.
_GROWTH_TRIES, _COSTLY = 40, 5_000
_MOST_WIDENED = 40
_LONGEST = 30_000_000


def edited(text: str, random: Random, numbers: Sequence[int] = (), donor: str = "") -> str:
    """Change some values, and keep the layout. `numbers` and the `donor` give new values."""
    lines = _lines(text)
    at = _a_line(lines, random)
    column, width = random.randrange(len(lines[at])), log_uniform(random, 1, len(text))
    token, roll = lines[at][column], random.random()
    if roll < (0.1 if _is_integer(token) else 0.8):
        lines[at][column] = _respelled(token, random, text + donor)
        return _text(lines)
    if roll > 0.9:
        _exchange_lines(lines, at, _lines(donor or text), random)
        return _text(lines)
    rows = [row for row in range(at, len(lines))[:width] if len(lines[row]) == len(lines[at])]
    places = random.choices(
        [
            [(at, column)],
            [(row, column) for row in rows],
            [(at, each) for each in range(column, len(lines[at]))[:width]],
            [(row, each) for row in rows for each in range(len(lines[at]))],
        ],
        (5, 2, 2, 1),
    )[0]
    places = [(row, each) for row, each in places if _is_integer(lines[row][each])]
    nearby = [int(each) for line in lines[:50] for each in line[:50] if _is_integer(each)]
    old = [int(lines[row][each]) for row, each in places]
    for (row, each), value in zip(places, _renumbered(old, nearby, numbers, random), strict=True):
        lines[row][each] = str(value)
    return _text(lines)


def resized(text: str, seed: int, added: int, period: int = 0) -> str:
    """Repeat some lines, tokens or letters until about `added` are new, and mend their count.

    With 0 they are deleted instead. The seed alone picks the edit, so a cheap try with a small
    `added` tells whether a large one is worth making. After `period` items, the copies repeat.
    """
    lines, random = _lines(text), Random(seed)
    at = _a_line(lines, random)
    column = random.randrange(len(lines[at]))
    kinds: list[Sequence[Any]] = [lines, lines[at], lines[at][column]]
    is_word = not _is_integer(lines[at][column]) or len(lines[at][column]) > 4
    odds = 4 * (len(lines) > 1), min(len(lines[at]), 6) ** 2 / 6, 4 * is_word + 0.1
    (kind,) = random.choices(range(3), odds)
    length = len(kinds[kind])
    start = (at, column, random.randrange(length))[kind]
    stop = start + (log_uniform(random, 1, length - start) if random.random() < 0.6 else 1)
    times, is_for_all = -(-added // (stop - start)), random.random() < 0.5
    counts = _counts(lines, at, length, kind > 0, random)
    change = (stop - start) * (times or -1) // random.choice((1, 1, 1, 1, 2))
    # Columns that rise soon pass their bounds, so all of them often stay within their values.
    steps = random.choice(((0,), (0, 0, 1, 1, 2)))
    random_share = random.choice((0, 0.3, 1))
    fills = [
        _filler(random, random.choice(steps), random.random() < random_share) for _ in range(4)
    ]

    def repeated(items: Sequence[Any], copy: Callable[[Any, int], Any]) -> list[Any]:
        turns = range(1, (-(-period // (stop - start)) or times) + 1)
        copies = (copy(each, turn) for turn in turns for each in items[start:stop])
        new = islice(cycle(copies), times * (stop - start))
        return [*items[: stop if times else start], *new, *items[stop:]]

    def copy_line(line: list[str], turn: int) -> list[str]:
        return [fill(token, turn * (stop - start)) for fill, token in zip(cycle(fills), line)]

    letters = kinds[2] if random.random() < 0.5 else ""
    for row, each in counts:
        lines[row][each] = str(int(lines[row][each]) + change)
    if kind == 0:
        return _text(repeated(lines, copy_line))
    for line in lines[1:] if is_for_all and at else [lines[at]]:
        if kind == 1 and len(line) == length:
            line[:] = repeated(line, lambda token, turn: fills[0](token, turn * (stop - start)))
        elif kind == 2 and column < len(line) and len(line[column]) == length:
            line[column] = "".join(repeated(line[column], lambda c, _: random.choice(letters or c)))
    return _text(lines)


def _counts(
    lines: Lines, at: int, length: int, is_within_line: bool, random: Random
) -> set[tuple[int, int]]:
    """Guess which numbers count the run of `length` items that holds line `at`."""
    before = range(at + is_within_line)
    odd = [row for row in before if row and len(lines[row]) != len(lines[row - 1])]
    places = [
        (row, column)
        for row in {*before[:_HEADER_LINES], *odd[-_HEADER_LINES:]}
        for column, token in enumerate(lines[row][: 1 if len(lines[row]) > 6 else None])
        if token.isdigit() and _is_integer(token)
    ]

    def odds(row: int, column: int) -> float:
        value = int(lines[row][column])
        rest = length if is_within_line else length - row - 1
        return (20 if abs(value - rest) < 2 else 3 * (value <= rest) + 1) * (1 if row else 3)

    weights = [odds(*place) for place in places]
    return set(
        random.choices(places, weights, k=random.choice((0, 1, 1, 1, 1, 2, 30))) if places else ()
    )


def _filler(random: Random, step: int, is_random: bool) -> Callable[[str, int], str]:
    """Return a way to make the copies in one column: equal, rising or random."""

    def fill(token: str, distance: int) -> str:
        if not _is_integer(token):
            return token
        value = int(token) + step * distance
        if is_random and value:
            value = random.randint(1, abs(value)) * (1 if value > 0 else -1)
        return str(value)

    return fill


def _renumbered(
    old: list[int], nearby: list[int], numbers: Sequence[int], random: Random
) -> list[int]:
    other = random.choice(random.choice((nearby or [1], nearby or [1], numbers or [1], [0, 1, 2])))
    other += random.choice((0, 0, 0, 1, -1))
    step = random.choice((1, -1)) * random.choice((1, 1, 2, log_uniform(random, 1, abs(other) + 1)))
    low, high = min([*old, other]), max([*old, other])
    factor = random.choice((2, 3, -1, max(1, other // max([1, *map(abs, old)]))))
    ways: list[Callable[[], list[int]]] = [
        lambda: [other] * len(old),
        lambda: [value + step for value in old],
        lambda: [random.randint(low, high) for _ in old],
        lambda: [log_uniform(random, low, high) for _ in old],
        lambda: [value * factor for value in old],
        lambda: [value // 2 for value in old],
    ]
    if len(old) > 1:
        ways += [lambda: random.sample(old, len(old)), lambda: sorted(old, reverse=step < 0)]
    return random.choice(ways)()


def _respelled(token: str, random: Random, source: str) -> str:
    start = random.randrange(len(token))
    width = log_uniform(random, 1, len(token) - start)
    alphabet = random.choice((token[:1_000], "".join(source[-1_000:].split())))
    letters = random.choices(alphabet, k=random.choice((1, 2, 8)))
    new = random.choices(letters, k=width) if random.random() < 0.8 else token[start:][:width][::-1]
    return token[:start] + "".join(new) + token[start + width :]


def _exchange_lines(lines: Lines, at: int, donor: Lines, random: Random) -> None:
    """Swap a line with another, or splice in some lines of the donor."""
    other = random.randrange(len(lines))
    if random.random() < 0.5:
        lines[at], lines[other] = lines[other], lines[at]
    else:
        start = random.choice((min(at, len(donor) - 1), _a_line(donor, random)))
        new = donor[start : start + log_uniform(random, 1, len(lines) - at)]
        lines[at : at + len(new)] = new


def _a_line(lines: Lines, random: Random) -> int:
    """The first line comes more often, as it holds what matters most."""
    at = 0 if random.random() < 0.1 else random.randrange(len(lines))
    return at if lines[at] else next(row for row, line in enumerate(lines) if line)


def _lines(text: str) -> Lines:
    return [line.split() for line in text.splitlines()] if text.strip() else [["1"]]


def _text(lines: Lines) -> str:
    return "".join(" ".join(line) + "\n" for line in lines)


def near(
    text: str,
    random: Random,
    accepts: Callable[[str], bool],
    numbers: Sequence[int] = (),
    donor: str = "",
    tries: int = 8,
) -> str | None:
    """Return the first of a few edits that is accepted."""
    for _ in range(tries):
        if random.random() < 0.3:
            new = resized(text, random.getrandbits(32), random.choice((0, 0, 1, 1, 2, 4)))
        else:
            new = edited(text, random, numbers, donor)
        if new != text and accepts(new):
            return new
    return None


def widened(text: str, random: Random, accepts: Callable[[str], bool], tops: Sequence[int]) -> str:
    """Raise each number in turn towards one of `tops`. The first ones often bound the rest."""
    lines = _lines(text)
    places = [(line, at) for line in lines for at, token in enumerate(line) if _is_integer(token)]
    ceilings = sorted({top // part for top in sorted(tops)[-3:] for part in (1, 10, 100)})
    for line, at in places[:_MOST_WIDENED]:
        old = line[at]
        for ceiling in (each for each in reversed(ceilings) if each > abs(int(old))):
            new = ceiling if line is lines[0] else random.randint(1, ceiling)
            line[at] = str(-new if old.startswith("-") else new)
            if accepts(_text(lines)):
                break
            line[at] = old
    return _text(lines)


def grown(text: str, random: Random, accepts: Callable[[str], bool], added: int) -> str | None:
    """Return the text with about so many more items, or with as many as were accepted."""
    seeds = [random.getrandbits(32) for _ in range(_GROWTH_TRIES if len(text) < _COSTLY else 4)]
    tried = {seed: resized(text, seed, min(added, 12)) for seed in seeds}
    if random.random() < 0.7:  # Plain copies are accepted most often, and show the least.
        seeds.sort(key=lambda seed: -len(set(tried[seed].split())))
    best = None
    for seed in seeds:
        period = 0
        for step in sorted({min(added, each) for each in (12, 100, added // 10 + 1, added)}):
            if step * (len(tried[seed]) - len(text)) // 12 > _LONGEST:
                break
            # Repeats of what was accepted are quick to make, and keep within its bounds.
            periods = dict.fromkeys((period, 0) if period > _COSTLY else (0, period))
            news = ((resized(text, seed, step, each), each or step) for each in periods)
            new, period = next((each for each in news if accepts(each[0])), ("", 0))
            if not new:
                break
            best = max(best or text, new, key=len)
            if step == added:
                return new
        if best and len(best) > len(text) + _COSTLY:
            break
    return best
