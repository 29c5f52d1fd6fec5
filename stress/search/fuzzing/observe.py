"""What some inputs and their answers add to the account of what was tried."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from stress.describe import Format, counts
from stress.explore import answer_kind
from stress.inputs import Author, Case, values_of


@dataclass(frozen=True, order=True)
class InputLength:
    length: int
    label: str


@dataclass(frozen=True)
class Observations:
    fingerprints: list[int]
    answers: Counter[str]
    largest: InputLength | None
    #: The smallest inputs that the solver answered, and that nobody could.
    solver_from: InputLength | None
    unanswered_from: InputLength | None


def fingerprint(text: bytes) -> int:
    """Hash the text in a way that is the same in every process, unlike `hash`."""
    return zlib.crc32(text) << 32 | zlib.crc32(text[::-1])


def observe(
    description: Format | None, cases: Sequence[Case], fingerprints: list[int]
) -> Observations:
    by_author: dict[Author | None, list[Case]] = defaultdict(list)
    for case in cases:
        by_author[case.answer.author if case.answer else None].append(case)

    def size(case: Case | None) -> InputLength | None:
        return size_of(description, case) if case else None

    return Observations(
        fingerprints,
        Counter(answer_kind(case.answer.text)[0] for case in cases if case.answer),
        size(max(cases, key=_length, default=None)),
        size(min(by_author[Author.SOLVER], key=_length, default=None)),
        size(min(by_author[None], key=_length, default=None)),
    )


def size_of(description: Format | None, case: Case) -> InputLength:
    label = ""
    if description is not None:
        values = values_of(description, case)
        label = ",".join(f"{name}={count}" for name, count in counts(description, values).items())
    return InputLength(len(case.text), label or f"{len(case.text):,} bytes")


def _length(case: Case) -> int:
    return len(case.text)
