"""What the sources of the programs say about the inputs that are worth a try."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from stress.generate import Hints, against_hashes, against_pivots
from stress.run import constants_in, numbers_in, words_in
from stress.search.contestant import Contestant, still_in
from stress.search.context import Context

MOST_LITERALS = 200


def hints_from(context: Context, contestants: Sequence[Contestant]) -> Hints:
    problem, description = context.problem, context.source.drawn_from
    running = still_in(contestants)
    suspected = [each for each in running if not context.assignment.is_accepted(each.path)]
    solutions = _texts(each.program.files[0] for each in running)
    reference = _texts([problem.reference])
    texts = [*solutions, *reference]
    numbers = dict.fromkeys(number for text in texts for number in numbers_in(text) if number > 2)
    words = dict.fromkeys(word for text in texts for word in words_in(text))
    hints = Hints(tuple(numbers)[:MOST_LITERALS], tuple(words)[:MOST_LITERALS])
    if description is None:
        return hints
    answering = reference + _texts([*problem.solvers[:1], *context.assignment.other_references])
    trusted = {number for text in answering for number in numbers_in(text)}
    colliding = (
        family
        for text in solutions
        for family in against_hashes(description, text, constants_in(text), trusted)
    )
    return replace(
        hints,
        colliding=tuple(dict.fromkeys(colliding)),
        slow=tuple(
            against_pivots(
                description, _texts(each.program.files[0] for each in suspected or running)
            )
        ),
    )


def _texts(programs: Iterable[object]) -> list[str]:
    """A reference may be a function, and a program may be a folder. Those give no text."""
    files = (Path(each) for each in programs if isinstance(each, str | Path))
    return [file.read_text("utf-8", "replace") for file in files if file.is_file()]
