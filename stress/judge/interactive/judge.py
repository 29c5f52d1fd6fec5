"""The judge of a problem with an interactor or several passes. It needs no reference."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from stress.compare import Checker, parse_checker, parse_interactor
from stress.compare.remarks import CHECKER_SECONDS
from stress.errors import BrokenProgram, StressError
from stress.inputs import Answer, Author, Case, Source
from stress.judge.answers import Preference, patience
from stress.judge.by_answer import ByAnswer
from stress.judge.dialogue import Transcript
from stress.judge.examine.examiner import NewWorker
from stress.judge.examine.interactor import (
    NONSENSE_FOLDER,
    PROBE_SECONDS,
)
from stress.judge.interactive.ending import Ending, Interactor, Trial
from stress.judge.interactive.examiner import DialogueExaminer
from stress.judge.interactive.function import FunctionInteractor
from stress.judge.interactive.program import ProgramInteractor
from stress.judge.judge import Judge
from stress.judge.judgement import Judgement
from stress.limits import Limits
from stress.problem import Problem
from stress.run import Example, Program, RunLost, generous_limits, with_modules
from stress.verdict import Verdict

NO_ANSWER = Answer(b"", Author.REFERENCE)
#: Few inputs are this short, so an interactor that draws its secret plays many rounds on each.
SHORT_BYTES, ROUNDS = 8, 32
#: Starting two more servers pays only for many dialogues, and only if they go well.
FEWEST_PLAYED_AHEAD, STUMBLES = 8, 3
_DRAWS = re.compile(r"[rR]andom|\bs?rand\b|mt19937|\bsecrets\.")


def interactor_kind(problem: Problem) -> str:
    """Return "function", "testlib" or "kattis". A Kattis checker alone can lead several passes."""
    if problem.interactor is None:
        if isinstance(problem.checker, str) and problem.checker.startswith("kattis:"):
            return "kattis"
        raise StressError("several passes need --interactor, or --checker kattis:PROGRAM")
    return "function" if callable(problem.interactor) else parse_interactor(problem.interactor).kind


class ByDialogue(Judge):
    """Here an answer is the content of the interactor's answer file, which is most often empty.

    `plain` supplies the checker, and the answers of a reference that is a function.
    """

    def __init__(self, plain: ByAnswer, source: Source, new_worker: NewWorker) -> None:
        super().__init__(plain.programs)
        self._plain, self._source = plain, source
        self._problem = plain.programs.job.assignment.problem
        self.kind = interactor_kind(self._problem)
        self.examiner = DialogueExaminer(self, plain, source, new_worker)
        #: For each solution and input, the round in which it failed.
        self._failing_rounds: dict[tuple[Path, bytes], int] = {}
        #: The dialogues that were played ahead and went well, by solution, input and round.
        self._played: dict[tuple[Program, bytes, int], Ending] = {}
        #: For each solution, how often a dialogue went badly when it was played ahead.
        self._stumbles: Counter[Program] = Counter()

    @property
    def checker(self) -> Checker:
        """No output can be judged apart from its dialogue."""
        return Checker(lambda *_: None, needs_answer=False)

    @cached_property
    def fingerprint(self) -> str:
        if callable(self._problem.reference):
            return self._plain.fingerprint
        answerer = self.model if self.kind == "testlib" else None
        return hashlib.sha256(answerer.digest.encode() if answerer else b"").hexdigest()[:16]

    def answers(
        self, cases: Sequence[Case], preference: Preference = Preference.SUREST
    ) -> list[Answer | None]:
        if callable(self._problem.reference):
            return self._plain.answers(cases, Preference.ONLY_REFERENCE)
        if self.kind != "testlib" or self.model is None:
            return [NO_ANSWER] * len(cases)
        unanswered = [(Case(case.text), 0) for case in cases]
        with self._played_ahead(self.model, unanswered, self.models_limits):
            return [self._models_answer(case.text, cold=False) for case in cases]

    def fresh_answer(self, text: bytes) -> Answer | None:
        if self.kind == "testlib" and self.model:
            return self._models_answer(text, cold=True)
        return self.answer(text)

    def adapted(
        self, program: Program, at_hand: Sequence[Case] = (), first: Case | None = None
    ) -> Program:
        if self.kind != "function" and isinstance(self._interactor, ProgramInteractor):
            _ = self._interactor.program  # Built now, and not out of a search's time.
        if program.language.syntax != "python":
            return program
        job = self.programs.job
        return with_modules(program, Example(b""), job.assignment.limits, job.toolchain)

    def screen(
        self,
        program: Program,
        cases: Sequence[Case],
        limits: Limits | None = None,
        *,
        cold: bool = False,
        stop_at_failure: bool = False,
    ) -> Iterator[Judgement]:
        judgements = []
        for case in cases:
            judgements.append(self._judge(program, case, limits or self.limits(program), cold))
            if stop_at_failure and judgements[-1].verdict is not Verdict.AC:
                break
        return iter(judgements)

    def screen_small(
        self, program: Program, cases: Sequence[Case], limits: Limits
    ) -> Iterator[Judgement]:
        rounds = [(case, n) for case in cases if case.answer for n in range(self._rounds(case))]
        with self._played_ahead(program, rounds, limits):
            return self.screen(program, cases, limits, stop_at_failure=True)

    def close(self) -> None:
        self._plain.close()
        if isinstance(interactor := vars(self).get("_interactor"), ProgramInteractor):
            interactor.close()

    @cached_property
    def _interactor(self) -> Interactor:
        problem = self._problem
        if problem.interactor is None:
            spec = parse_checker(str(problem.checker))
            return ProgramInteractor(self.programs, spec, is_live=False)
        if self.kind == "function":
            # The names in a draft are ours, so no function can have been written for them.
            description = None if self.programs.job.assignment.draft else problem.input
            return FunctionInteractor(problem.interactor, description, problem.passes)
        return ProgramInteractor(self.programs, parse_interactor(str(problem.interactor)))

    @cached_property
    def model(self) -> Program | None:
        """A solution that is known to be right, if there is one."""
        reference, solvers = self._problem.reference, self._problem.solvers
        if isinstance(reference, str | Path):
            return self.adapted(self.programs.trusted(Path(reference), "reference", ()))
        if solvers and reference is None:
            return self.adapted(self.programs.trusted(Path(solvers[0]), "solver", ()))
        return None

    @property
    def models_limits(self) -> Limits:
        return generous_limits(patience(self.programs.job))

    def _models_answer(self, text: bytes, cold: bool) -> Answer:
        assert self.model is not None
        ending, _ = self.talk(self.model, Case(text), self.models_limits, cold)
        verdict, detail = ending.verdict
        if verdict is not Verdict.AC:
            if self._source.is_guessed:
                return NO_ANSWER
            if not cold:
                return self._models_answer(text, cold=True)
            raise self.models_failure(verdict, detail, text)
        author = Author.REFERENCE if self._problem.reference else Author.SOLVER
        return Answer(ending.for_checker, author)

    def models_failure(self, verdict: Verdict, detail: str, text: bytes) -> BrokenProgram:
        assert self.model is not None
        role = "reference" if self._problem.reference else "solver"
        return BrokenProgram(
            f"the {role} {self.model.source} gets {verdict} from the interactor: {detail}\n"
            "It is wrong, or the input is not legal, or the interactor needs an answer file",
            text,
        )

    @contextmanager
    def _played_ahead(
        self, program: Program, rounds: Sequence[tuple[Case, int]], limits: Limits
    ) -> Iterator[None]:
        """Play these dialogues at once with no relay, and keep those that pass for `talk`."""
        interactor, runner = self._interactor, self.programs.runner(program, piped=True)
        trials = [Trial(runner, case, limits, False, Transcript(), n) for case, n in rounds]
        is_worthwhile = len(trials) >= FEWEST_PLAYED_AHEAD and self._stumbles[program] < STUMBLES
        if isinstance(interactor, ProgramInteractor) and is_worthwhile:
            endings = list(interactor.accepted(trials))
            self._stumbles[program] += len(endings) < len(trials)
            for trial, ending in zip(trials, endings, strict=False):
                self._played[program, trial.case.text, trial.round] = ending
        try:
            yield
        finally:
            self._played.clear()

    def talk(
        self, program: Program, case: Case, limits: Limits, cold: bool, round: int = 0
    ) -> tuple[Ending, Transcript]:
        if not cold and (ending := self._played.get((program, case.text, round))):
            return ending, Transcript()
        seconds = PROBE_SECONDS if program.source.parent == NONSENSE_FOLDER else CHECKER_SECONDS
        runner = self.programs.runner(program, not cold, piped=bool(self._problem.interactor))
        while True:  # A runner that keeps losing runs falls back, and at last raises.
            trial = Trial(runner, case, limits, cold, Transcript(), round, seconds)
            with suppress(RunLost):
                return self._interactor.talk(trial), trial.transcript

    def _is_misdrafted(self, program: Program, case: Case) -> bool:
        """Under a draft, an input on which a right solution fails too is taken to be illegal."""
        model = self.model if self._source.is_guessed else None
        if model is None or model.digest == program.digest:
            return False
        ending, _ = self.talk(model, case, self.limits(model), cold=False)
        return ending.verdict[0] is not Verdict.AC

    def _judge(self, program: Program, case: Case, limits: Limits, cold: bool) -> Judgement:
        if case.answer is None:
            case = replace(case, answer=self.answer(case.text))
        if self._rounds(case) == 1:
            return self._judge_round(program, case, limits, cold, 0)
        key = program.source, case.text
        if key not in self._failing_rounds:
            for round in range(ROUNDS):
                judgement = self._judge_round(program, case, limits, False, round)
                if judgement.verdict is not Verdict.AC:
                    self._failing_rounds[key] = round
                    break
            if not cold:
                return judgement
        judgement = self._judge_round(program, case, limits, cold, self._failing_rounds.get(key, 0))
        if judgement.verdict is Verdict.AC:  # It may have failed only under a provisional limit.
            self._failing_rounds.pop(key, None)
        return judgement

    def _rounds(self, case: Case) -> int:
        has_answer = case.answer and case.answer.text.strip()
        return 1 if has_answer or len(case.text) > SHORT_BYTES or not self._draws else ROUNDS

    @cached_property
    def _draws(self) -> bool:
        return bool(_DRAWS.search(self._interactor.source))

    def _judge_round(
        self, program: Program, case: Case, limits: Limits, cold: bool, round: int
    ) -> Judgement:
        ending, transcript = self.talk(program, case, limits, cold, round)
        # A solution that makes the interactor write nothing must not pass for that.
        is_owed = (
            self.kind == "testlib"
            and self.model
            and case.answer
            and case.answer.author is not Author.FILE
            and case.answer.text.strip()
        )
        (verdict, detail), run = ending.verdict, ending.run
        if program.sanitized:  # One that ran out of room has no failure, and says nothing.
            verdict, detail = (verdict, detail) if verdict is Verdict.RE else (Verdict.AC, "")
        elif verdict is Verdict.AC and (is_owed or ending.for_checker.strip()):
            answer = case.answer.text if case.answer and case.answer.text else None
            if complaint := self._plain.checker.check(case.text, ending.for_checker, answer):
                verdict, detail = Verdict.WA, f"in the interactor's output file: {complaint}"
        if verdict is not Verdict.AC and self._is_misdrafted(program, case):
            verdict, detail = Verdict.AC, ""
        seconds = run.seconds
        if ending.is_rejected_first:  # What it went on to do is no fault.
            seconds = min(seconds, self.limits(program).seconds)
        is_shown = cold or verdict is not Verdict.AC
        is_deadlocked = ending.is_deadlocked and verdict is Verdict.TLE
        return Judgement(
            verdict,
            case.answer,
            ending.for_checker,
            run.stderr,
            seconds,
            run.megabytes,
            detail,
            run.source_line,
            program.sanitized,
            dialogue=transcript.dialogue(ending.owes_a_turn, is_deadlocked) if is_shown else None,
        )
