"""Send each proven counterexample back to the tests of the user's editor."""

import json
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from stress import cache
from stress.errors import StressError
from stress.limits import MEGABYTE
from stress.load import finding
from stress.save import add_test, has_test
from stress.search import Report
from stress.verdict import Verdict

#: A confined command writes a test to this name, for the one outside to add.
HANDED_OVER = Path("a test for the editor")


def add_counterexamples(
    report: Report, agrees: Callable[[Path], bool] | None = None
) -> Iterator[str]:
    """Yield what was done. With `agrees`, ask first, and say nothing where none can be added."""
    for result in report.results:
        failure = result.failure
        if not failure or result.verdict in (Verdict.UNSURE, Verdict.CE):
            continue
        answer = failure.judgement.expected.text if failure.judgement.expected else None
        try:
            if report.assignment.problem.is_dialogue:
                raise StressError("an editor cannot run a dialogue")
            if len(failure.input) > MEGABYTE:
                raise StressError("it is over 1 MB")
            if cache.hand_over:
                if not agrees:
                    texts = failure.input.hex(), None if answer is None else answer.hex()
                    test = [str(result.solution), *texts]
                    cache.write_atomically(HANDED_OVER, json.dumps(test).encode())
                    yield f"The counterexample is among the tests of {result.solution}."
                continue
            named = dict(pairwise(report.assignment.flags)).get("--samples")
            tests = finding.editors_tests(result.solution, named, report.assignment.words)
            if has_test(tests, failure.input):
                raise StressError(f"it is in {tests} already")
            if not agrees or agrees(tests):
                added = add_test(tests, failure.input, answer)
                yield f"Added the counterexample to your tests: {added}."
        except StressError as error:
            if not agrees:
                yield f"The counterexample was not added: {error}."


def add_handed_over(made: Path, words: list[object], samples: Path | None) -> None:
    solution, input, answer = json.loads(made.read_bytes())
    names = [each for each in words if isinstance(each, str)]
    if Path(solution) not in map(Path, names):
        raise StressError(f"{solution} is no solution of this command")
    tests = finding.editors_tests(Path(solution), samples, names[:1])
    if not has_test(tests, bytes.fromhex(input)):
        add_test(tests, bytes.fromhex(input), None if answer is None else bytes.fromhex(answer))
