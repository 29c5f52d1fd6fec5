"""The dialogues that a package shows as its samples, and on which its interactor is rehearsed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from stress.errors import StressError
from stress.export.measure.entrants import Entrant, with_role
from stress.export.report import Role
from stress.export.tests import Test
from stress.export.write.standalone.rehearsal import rehearsed
from stress.generate import Recipe
from stress.judge import Dialogue
from stress.search import Context
from stress.verdict import Verdict

PROBES = 3


def require_no_output(context: Context, entrants: Sequence[Entrant]) -> None:
    """Some judges never read what an interactor writes for a checker, and would pass anything."""
    cases = context.judge.answered(context.source.make([Recipe(seed) for seed in range(PROBES)]))
    for entrant, case in product(entrants, cases):
        if context.judge.run_cold(entrant.program, case).actual.strip():
            raise StressError(
                "The interactor writes to its output file, which this judge never checks. "
                "Let the interactor give the verdict itself, or use --format icpc."
            )


def with_dialogues(
    context: Context, entrants: Sequence[Entrant], tests: Sequence[Test]
) -> tuple[Test, ...]:
    speakers = [*with_role(entrants, Role.CORRECT), *with_role(entrants, Role.GIVEN)]
    short = rehearsed(tests)

    def dialogue(test: Test) -> Dialogue | None:
        for entrant in speakers:
            run = context.judge.run_cold(entrant.program, test.case)
            if run.verdict is Verdict.AC and run.dialogue and not run.dialogue.left_out:
                return run.dialogue
        if test.is_sample:
            context.progress.notice(
                f"The {test.origin} has no .interaction file, so a judge may show its hidden data. "
                "To get one, name a solution that passes it in a short dialogue."
            )
        return None

    return tuple(
        replace(test, dialogue=dialogue(test)) if test.is_sample or test in short else test
        for test in tests
    )
