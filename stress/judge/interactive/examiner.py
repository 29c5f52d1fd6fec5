"""In a dialogue it is the interactor that is examined, with the help of a right solution."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from stress.inputs import Answer, Author, Case, Source
from stress.judge.examine.examiner import Examiner, NewWorker
from stress.judge.examine.generator import require_sound_generator
from stress.judge.examine.interactor import require_steady_interactor, require_strict_interactor
from stress.judge.judge import Judge
from stress.judge.judgement import DoubtfulAnswer, Judgement
from stress.run import Program
from stress.verdict import Verdict

if TYPE_CHECKING:
    from stress.judge.interactive.judge import ByDialogue

#: How many inputs are tried to see whether a testlib interactor leaves anything to a checker.
PROBES = 3


class DialogueExaminer(Examiner):
    _judge: "ByDialogue"

    def __init__(
        self, judge: "ByDialogue", plain: Judge, source: Source, new_worker: NewWorker
    ) -> None:
        super().__init__(judge, source, lambda _: None, new_worker)
        self._plain, self._problem = plain, judge.programs.job.assignment.problem
        self._is_strict = False

    def examine(self, program: Program, case: Case, judgement: Judgement) -> DoubtfulAnswer | None:
        """An input on which a right solution is rejected too proves nothing."""
        judge = self._judge
        require_sound_generator(judge.programs, self._source, case)
        require_steady_interactor(case, judgement)
        text, used, model = case.text, judgement.expected, judge.model
        is_wrong = judgement.verdict in (Verdict.WA, Verdict.FLAKY)
        if not (model and is_wrong) or (used and used.author is Author.FILE):
            return None
        if model.digest != program.digest:
            run = judge.run_cold(model, Case(text, answer=used), judge.models_limits)
            if run.verdict is Verdict.WA:
                raise judge.models_failure(run.verdict, run.detail, text)
        return None

    def checks_outputs(self, program: Program, at_hand: Sequence[Case]) -> bool:
        """A testlib interactor may write a file for a checker, which may need an answer."""
        judge, checker = self._judge, self._plain.checker
        if not self._is_strict:
            require_strict_interactor(judge, self._probes(at_hand))
            self._is_strict = True
        has_reference = self._problem.reference or self._problem.solvers
        if judge.kind != "testlib" or has_reference or checker.judges_without_answer:
            return True
        return not checker.needs_answer or not any(
            judge.talk(program, case, judge.limits(program), cold=False)[0].for_checker.strip()
            for case in self._probes(at_hand)[:PROBES]
            if not (case.answer and case.answer.text)
        )

    def require_steady(self, text: bytes, answer: Answer) -> None:
        """A right solution may take another path each time, and its answer may show that."""
        if callable(self._problem.reference):
            self._plain.examiner.require_steady(text, answer)
