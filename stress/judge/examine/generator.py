"""With nothing to validate it, an input is only as legal as its generator is sound."""

import re
from collections.abc import Sequence
from contextlib import closing, suppress

from stress.errors import BrokenProgram
from stress.inputs import SMALL_BYTES, Case, Legality, Source, in_time
from stress.job import Programs
from stress.judge.examine.faults import described
from stress.run import Arithmetic, Generator, watched_build, with_arithmetic

SEEDS = range(1, 201)
#: A sample seldom holds the very least and greatest numbers, so its range is widened by this share.
MARGIN = 0.1
#: If fewer of a generator's inputs are strange, a sample of its sound ones may have missed them.
FEW_STRANGE = 5


def require_sound_generator(programs: Programs, source: Source, case: Case) -> None:
    """The generator is compared with a build in which no overflow changes a number's sign.

    A hash or a random generator that wraps is as good there, and prints inputs of the same kind.
    """
    job, command = programs.job, programs.job.assignment.generator
    if not (command and source.generator) or source.legality_of(case) is not Legality.GENERATED:
        return
    if case.recipe:
        source.generator.require_nothing_refused(case.recipe.seed)
    program = programs.trusted(command.source, "generator", ())
    if program.language.sanitizable and not job.sanitize:
        return
    if not (other := with_arithmetic(program, Arithmetic.SAME_SIGN)):
        return
    own_seed = [case.recipe.seed] if case.recipe else []
    with closing(Generator(other, command.arguments, job.warm)) as sound_generator:
        usual, sound = _printed(source.generator, sound_generator, own_seed)
        if own_seed and usual == sound:
            return
        usual, sound = _printed(source.generator, sound_generator, SEEDS)
    differing = [seed for seed, text in usual.items() if sound.get(seed) != text]
    if not (seeds := own_seed + differing) or not (watched := watched_build(program)):
        return
    kind = _Kind(list(sound.values()))
    is_rare = len(differing) < len(usual) / 2
    is_strange = kind.excludes(case.text) and (
        is_rare or sum(map(kind.excludes, usual.values())) >= FEW_STRANGE
    )
    for fault in source.generator.faults(watched, seeds[0]):
        if is_strange or (own_seed and not fault.is_numeric):
            raise BrokenProgram(
                f"the generator {program.source} {described(fault, program)}\n"
                "That changes what it prints, so this input may not be legal",
                case.text,
            )


def _printed(
    one: Generator, other: Generator, seeds: Sequence[int]
) -> tuple[dict[int, bytes], dict[int, bytes]]:
    """Return what each prints, by seed. It ends early at a crash, or if the inputs are large."""
    texts: tuple[dict[int, bytes], dict[int, bytes]] = {}, {}
    with suppress(BrokenProgram):
        for some in in_time(seeds):
            for generator, printed in zip((one, other), texts, strict=True):
                printed.update(zip(some, generator.generate(some), strict=True))
            if sum(map(len, texts[0].values())) > len(SEEDS) * SMALL_BYTES:
                break
    return texts


class _Kind:
    """The characters and the range of numbers in some inputs."""

    def __init__(self, texts: Sequence[bytes]) -> None:
        whole = b" ".join(texts)
        self._characters = set(whole + b"0123456789") if whole else set(range(256))
        least, most = min(numbers := _numbers(whole) or [0]), max(numbers)
        margin = MARGIN * (most - least) if whole else float("inf")
        self._least, self._most = least - margin, most + margin

    def excludes(self, text: bytes) -> bool:
        is_in_range = all(self._least <= each <= self._most for each in _numbers(text))
        return not (is_in_range and self._characters.issuperset(text))


def _numbers(text: bytes) -> list[int]:
    return [int(each) for each in re.findall(rb"(?<![\w.])-?\d{1,20}\b", text)]
