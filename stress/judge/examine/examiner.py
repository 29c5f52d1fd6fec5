"""What a command asks about the other programs. A fault of theirs raises BrokenProgram."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from stress.inputs import SMALL_BYTES, Answer, Author, Case, Source, in_time
from stress.judge.examine import reference
from stress.judge.examine.checker import PROBES, require_strict_checker
from stress.judge.examine.generator import require_sound_generator
from stress.judge.examples import examples
from stress.judge.judge import Judge
from stress.judge.judgement import DoubtfulAnswer, Judgement
from stress.run import Program
from stress.verdict import Verdict
from stress.workers import Workers

#: Slow programs get this long to find inputs on which they agree.
WITNESS_SECONDS = 10

NewWorker = Callable[[], Workers[Source, Judge]]


class Examiner:
    def __init__(
        self,
        judge: Judge,
        source: Source,
        program_of: Callable[[Author], Program | None],
        new_worker: NewWorker,
    ) -> None:
        self._judge, self._source = judge, source
        self._program_of, self._new_worker = program_of, new_worker
        #: The latest small inputs on which a solution agreed with the reference.
        self._agreed: deque[bytes] = deque(maxlen=1000)

    def examine(self, program: Program, case: Case, judgement: Judgement) -> DoubtfulAnswer | None:
        """Look for the cause of a solution's failure in the generator and in the reference."""
        require_sound_generator(self._judge.programs, self._source, case)
        used, is_wrong = judgement.expected, judgement.verdict in (Verdict.WA, Verdict.FLAKY)
        if not used or used.author is Author.FILE or not is_wrong:
            return None
        case, author = Case(case.text, answer=used), self._program_of(used.author)
        if not used.text.strip():
            self.require_some_answer()
        self.require_steady(case.text, used)
        agreed = self._agreed_inputs(program)
        return reference.examine_answer(self._source, self._judge, author, case, judgement, agreed)

    def checks_outputs(self, program: Program, at_hand: Sequence[Case]) -> bool:
        """Refuse a checker that accepts garbage. Return False if some output has no checker."""
        if self._judge.checker.judges_without_answer:
            require_strict_checker(self._judge, program, self._probes(at_hand))
        return True

    def require_steady(self, text: bytes, answer: Answer) -> None:
        """The answer's author must give the same answer every time."""
        case = Case(text, answer=answer)
        if program := self._program_of(answer.author):
            reference.require_steady_program(self._judge, program, case)
        elif answer.author is Author.REFERENCE:
            with self._new_worker() as unused:
                unused.call(reference.require_steady_function, case)

    def require_some_answer(self) -> None:
        """Every answer so far was empty. The reference must print one for some input."""
        if self._judge.checker.needs_answer:
            reference.require_some_answer(self._source, self._judge)

    def is_reference(self, program: Program) -> bool:
        """Whether its outputs would be compared with its own."""
        author = self._judge.checker.needs_answer and self._program_of(Author.REFERENCE)
        return bool(author and author.digest == program.digest)

    def note_pass(self, case: Case) -> None:
        """A solution passed this case, here or in a worker."""
        if case.answer is not None and len(case.text) <= SMALL_BYTES:
            self._agreed.append(case.text)

    def _probes(self, at_hand: Sequence[Case]) -> list[Case]:
        """A few different inputs, on which to try a checker or an interactor."""
        cases = examples(self._source, self._judge.programs.job.assignment, at_hand)
        return list({case.text: case for case in islice(cases, PROBES)}.values())

    def _agreed_inputs(self, program: Program) -> Iterator[bytes]:
        for some in in_time(reference.small_cases(self._source), WITNESS_SECONDS):
            runs = self._judge.screen(program, self._judge.answered(some), stop_at_failure=True)
            if {run.verdict for run in runs} - {Verdict.AC, Verdict.WA}:
                break
        yield from dict.fromkeys(self._agreed)
