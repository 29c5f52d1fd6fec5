"""What a package's programs show about its inputs. It is found once, and kept in the cache."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from random import Random

from stress.errors import BrokenProgram
from stress.generate import Recipe, widened
from stress.inputs.case import LARGE_BYTES
from stress.inputs.commands import CommandSource
from stress.inputs.source import Source
from stress.inputs.validated import ValidatedSource
from stress.job import Programs
from stress.run import cached, key_of, numbers_in, read_sources
from stress.save import tidy

#: The layout is learnt from so many tests of up to so many bytes, and from some made inputs.
MOST_TESTS, LONGEST_TEST, MADE_INPUTS = 25, 3_000, 8
WIDE_EXAMPLES, WIDENING_SECONDS = 4, 3
_POWER = re.compile(r"(?:(\d+) *(?:\*|\\cdot|\\times) *)?\b(\d+) *(?:\^|\*\*) *\{?(\d\d?)\b")
_PRODUCT = re.compile(r"\b(\d{1,9}) *\* *(\d{1,12})\b")


@dataclass(frozen=True)
class Learnt:
    #: The Python that defines INPUT, or nothing.
    description: str = ""
    #: Small legal inputs.
    examples: list[str] = field(default_factory=list)
    #: Short inputs with large numbers. They are grown where the description is of little use.
    wide_examples: list[str] = field(default_factory=list)
    #: Whether the validators check the layout and every bound, so that any edit may be tried.
    is_strict: bool = False
    guessed_bounds: list[str] = field(default_factory=list)
    is_mostly_accepted: bool = False
    tags: Sequence[str] = ()
    #: The numbers of the validators and the statement.
    numbers: list[int] = field(default_factory=list)
    runs_backwards: bool = False
    generates_small: bool = False

    @property
    def counts(self) -> list[int]:
        """Those of its numbers that may be the largest count."""
        counts = [number for number in self.numbers if 20 <= number <= 1_000_000]
        return [number for number in counts if 100 * number >= counts[-1]]

    def shows_a_bound(self, text: bytes) -> bool:
        """A validator that is run backwards lowers the counts until its rules hold."""
        words = text.split()
        numbers = {*map(len, words), len(words), *numbers_in(text.decode(errors="replace"))}
        return not self.counts or not numbers.isdisjoint(self.counts)


def learnt(
    programs: Programs, source: Source, commands: CommandSource, backwards: ValidatedSource | None
) -> Learnt:
    assignment, toolchain = programs.job.assignment, programs.job.toolchain
    files = [path for path in assignment.known_inputs or () if path.stat().st_size < LONGEST_TEST]
    tests = [tidy(path.read_bytes()) for path in files[:: len(files) // MOST_TESTS + 1]]
    statement = assignment.statement.read_text("utf-8", "replace") if assignment.statement else ""
    used = (*assignment.validators, *assignment.generators)
    sources = {
        path: read_sources(path, toolchain.language_of(path), confined=True)
        for path in dict.fromkeys(each.source for each in used)
    }
    own = (file for each in assignment.validators for file in sources[each.source].files)
    words = [statement, *(str((v.arguments, v.alternatives)) for v in assignment.validators)]
    words += [file.read_text("utf-8", "replace") for file in own if file.stat().st_size < 12_000]

    def accepts(text: str) -> bool:
        return source.allows(text.encode())

    def from_inputs(texts: list[bytes], numbers: list[int]) -> Learnt:
        from stress.draft import probed

        short = (text for text in dict.fromkeys(texts) if 0 < len(text.strip()) < LONGEST_TEST)
        if not (
            known := [text.decode(errors="replace") for text in short if not source.complaint(text)]
        ):
            return Learnt(numbers=numbers)
        found = probed(known, statement, numbers, accepts)
        starts = found.examples[:WIDE_EXAMPLES] * (found.is_strict and not found.is_mostly_accepted)
        deadline = time.monotonic() + WIDENING_SECONDS

        def accepts_in_time(text: str) -> bool:
            return time.monotonic() < deadline and accepts(text)

        wide = [widened(text, Random(text), accepts_in_time, numbers) for text in starts]
        return Learnt(**vars(found), wide_examples=wide, numbers=numbers)

    def learn(folder: Path) -> None:
        numbers = sorted({number for text in words for number in _numbers(text)})
        printed = [*_printed(commands)] if assignment.generators else []
        result = from_inputs([*tests, *printed], numbers)
        # Running a validator backwards takes a build, so it only fills the gaps.
        has_groups = any(each.alternatives for each in assignment.validators)
        has_gaps = has_groups or result.guessed_bounds or not result.is_mostly_accepted
        drawn = [*_drawn(backwards)] if backwards and has_gaps else []
        if drawn and not result.description:
            result = from_inputs([*tests, *printed, *drawn], numbers)
        enough = MADE_INPUTS // 2
        result = replace(
            result, runs_backwards=len(drawn) > enough, generates_small=len(printed) > enough
        )
        (folder / "learnt.json").write_text(json.dumps(asdict(result)), "ascii")

    flags = [(each.arguments, each.alternatives) for each in used]
    key = key_of(_own_version(), tests, words, flags, [each.digest for each in sources.values()])
    return Learnt(**json.loads((cached(key, learn, "learnt") / "learnt.json").read_bytes()))


def _drawn(backwards: ValidatedSource) -> Iterator[bytes]:
    """It stops at the second failure, as each takes a long search."""
    failures = 0
    with suppress(BrokenProgram):
        for seed in range(MADE_INPUTS):
            if case := backwards.drawn([Recipe(seed)])[0]:
                yield case.text
            elif (failures := failures + 1) == 2:
                return


def _printed(commands: CommandSource) -> Iterator[bytes]:
    """It stops at the second large input."""
    large = 0
    for seed in range(MADE_INPUTS):
        if len(text := commands.printed(Recipe(seed))[0]) < LARGE_BYTES:
            yield text
        elif (large := large + 1) == 2:
            return


def _numbers(text: str) -> Iterator[int]:
    """With the likes of `2 \\cdot 10^5` and `200\\,000` worked out."""
    text = re.sub(r"(?<=\d)(\\,|\\ |\{,\}|~)(?=\d{3})", "", text)
    text = _POWER.sub(lambda m: str(int(m[1] or 1) * int(m[2][:9]) ** int(m[3])), text)
    text = _PRODUCT.sub(lambda m: str(int(m[1]) * int(m[2])), text)
    return (number for number in numbers_in(text) if number < 2**64)


@cache
def _own_version() -> str:
    """What another release learnt may not suit this one."""
    home = Path(__file__).parents[1]
    files = (path for room in ("draft", "generate") for path in sorted((home / room).rglob("*.py")))
    return key_of([path.read_bytes() for path in files])
