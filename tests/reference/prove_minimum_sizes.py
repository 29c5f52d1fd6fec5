"""Prove the table of minimum sizes by running every lighter input.

    python -m tests.reference.prove_minimum_sizes [PROBLEM...]

The inputs are listed here from the statements, not by the generator whose shrinker they judge.
"""

import sys
from itertools import product

from stress.errors import InvalidInput
from tests.reference.catalogue import PROBLEMS, VERDICTS, reference_answer, wrong_source
from tests.reference.judging import judge
from tests.reference.minimum_sizes import MINIMUM, NOT_ENUMERATED


def grids(symbols, most_cells, least_side=1):
    """Yields (R, C, rows)."""
    for R in range(least_side, most_cells + 1):
        for C in range(least_side, most_cells // R + 1):
            for cells in symbols(R * C):
                yield R, C, [cells[start : start + C] for start in range(0, R * C, C)]


def exactly_one(special, others):
    def fillings(length):
        for cells in map("".join, product(others, repeat=length - 1)):
            yield from (cells[:place] + special + cells[place:] for place in range(length))

    return fillings


def any_of(symbols):
    return lambda length: map("".join, product(symbols, repeat=length))


def mazes(size):
    for R, C, rows in grids(exactly_one("J", ".#F"), size - 3):
        yield [f"{R} {C}", *rows]


def maze_files(size):
    """Several mazes, without the count."""
    for first in mazes(size):
        left = size - 2 - sum(map(len, first[1:]))
        yield [first]
        yield from ([first, *rest] for rest in maze_files(left))


def many_mazes(size):
    for file in maze_files(size - 1):
        yield [str(len(file)), *(line for maze in file for line in maze)]


def seas(size):
    for N in range(2, 21):
        if size > 1 + N * N:
            for cells in exactly_one("9", "0123456")(N * N):
                yield [str(N), *(" ".join(cells[r * N : r * N + N]) for r in range(N))]


def towns(size):
    assert size <= 10, "only towns of two points are listed"
    if size > 7:
        for ends, length in product(["1 2", "2 1"], range(1, 10_001)):
            yield ["2 1 1", f"{ends} {length}", "2"]


def forests(size):
    for R, C, rows in grids(exactly_one("S", ".X*D"), size - 3):
        yield [f"{R} {C}", *rows]


def laboratories(size):
    for N, M, rows in grids(any_of("012"), size - 3, least_side=3):
        yield [f"{N} {M}", *map(" ".join, rows)]


def fibonacci_arguments(size):
    for T in range(1, size - 1):
        yield from ([str(T), *map(str, arguments)] for arguments in product(range(41), repeat=T))


def nothing_below(least):
    def lighter(size):
        assert size <= least, "inputs of the least size are too many to list"
        return []

    return lighter


#: For each problem, the lines of every input lighter than a size, and of some invalid ones.
LIGHTER = {
    "fire": mazes,
    "baby-shark": seas,
    "baek-chaewon": towns,
    "escape-flames": forests,
    "fire-many": many_mazes,
    "laboratory": laboratories,
    "tree-cutting": nothing_below(3),
    "farm": nothing_below(4),
    "stair-climbing": nothing_below(2),
    "fibonacci-calls": fibonacci_arguments,
}
ENUMERATED = [key for key in MINIMUM if key not in NOT_ENUMERATED]


def verdicts_below(name, file, size):
    """Yields each valid input lighter than `size` with the solution's verdict on it."""
    source = wrong_source(name, file)
    with judge(source, may_run_forever=VERDICTS[name, file] == "TLE") as verdict:
        for lines in LIGHTER[name](size):
            text = "\n".join(lines) + "\n"
            try:
                values = PROBLEMS[name].input.parse(text)
            except InvalidInput:
                continue
            yield text, verdict(text, reference_answer(name, values))


def main(names):
    for name, file in ENUMERATED:
        if names and name not in names:
            continue
        passed = 0
        for text, verdict in verdicts_below(name, file, MINIMUM[name, file]):
            if verdict != "AC":
                sys.exit(f"{name} {file} gets {verdict} below its minimum size:\n{text}")
            passed += 1
        print(f"{name} {file}: passes all {passed:,} inputs lighter than {MINIMUM[name, file]}")


if __name__ == "__main__":
    main(sys.argv[1:])
