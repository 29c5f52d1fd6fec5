"""An interactor must reject nonsense, and must act alike in every run on one input."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from stress.errors import BrokenProgram
from stress.inputs import Case
from stress.judge.dialogue import Side
from stress.judge.examine.checker import accepted_everywhere
from stress.judge.judge import Judge
from stress.judge.judgement import Judgement
from stress.run import build, generous_limits
from stress.verdict import Verdict

NONSENSE_FOLDER = Path(__file__).with_name("nonsense")
#: An interactor that expects no nonsense may loop on it for ever.
PROBE_SECONDS = 1.0
_SAYS = {"silence.py": "nothing", "numbers_only.py": "only -987654321", "words_only.py": "garbage"}


def require_strict_interactor(judge: Judge, cases: Sequence[Case]) -> None:
    def accepts(name: str, case: Case) -> bool:
        program = build(NONSENSE_FOLDER / name, judge.programs.job.toolchain, trusted=True)
        judgements = judge.screen(program, [case], generous_limits(PROBE_SECONDS))
        return next(judgements).verdict is Verdict.AC

    passing = partial(accepted_everywhere, cases=cases, accepts=accepts)
    silence, *others = _SAYS
    if name := passing([silence]) or passing(others):
        raise BrokenProgram(
            f"the interactor accepts a solution that says {_SAYS[name]}, on every input that "
            "was tried.\nTo reject, a function returns False, and a program exits with 1 (testlib) "
            "or 43. If it leaves the verdict to its output file, add --ref or --checker"
        )


def require_steady_interactor(case: Case, judgement: Judgement) -> None:
    """Of two dialogues that ended differently, whoever first said something else is the cause."""
    if not (judgement.dialogue and judgement.other and judgement.other.dialogue):
        return
    one, other = judgement.dialogue, judgement.other.dialogue
    pairs = zip(one.lines, other.lines, strict=False)
    parting = next(((a, b) for a, b in pairs if a != b), None)
    if parting is None:
        verdicts = {judgement.own_verdict, judgement.other.verdict}
        is_the_cause = one == other and verdicts == {Verdict.AC, Verdict.WA}
    else:
        is_the_cause = all(line.side is Side.INTERACTOR for line in parting)
    if is_the_cause and not (one.left_out or other.left_out):
        raise BrokenProgram(
            "the interactor disagrees with itself: it acted differently in two runs on one input. "
            "Seed its random numbers from the input",
            case.text,
        )
