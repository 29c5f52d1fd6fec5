"""Put a model's problem file to the test. This runs the model's code, so it is called confined."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from stress.ask.request import Task, fenced
from stress.assignment import Assignment
from stress.describe import Format
from stress.errors import BrokenProgram, DescriptionError, StressError
from stress.explore import Budget
from stress.generate import MAX, Recipe, Size, best_families, one_sided_size
from stress.inputs import SMALL_BYTES, Case, Source
from stress.job import Job
from stress.judge import NONSENSE_FOLDER, Judge, open_job, own_traceback
from stress.load import Amendments, resolve
from stress.problem import Problem
from stress.progress import Progress
from stress.run import Example, Overdue, Toolchain, deadline, guarded
from stress.search import IllegalInput, legal_form
from stress.shrink import Predicate, shrink
from stress.verdict import Verdict

#: How many inputs of each size are drawn. The reference answers them while the time lasts.
DRAWS = {"small": 200, "..30": 20, "..300": 4, "3000": 1}
MOST_FAMILIES, FEWEST_ANSWERS, PROBES = 30, 5, 20
STEP_SECONDS, ANSWERING_SECONDS, SHRINKING_SECONDS = 20, 5, 3


@dataclass(frozen=True)
class _Opinion:
    """What says which inputs are legal, and what their answers are."""

    name: str
    source: Source
    judge: Judge


def complaint_about(files: Sequence[Path], task: Task, toolchain: Toolchain) -> str:
    """Check one file, or else two that have each passed against one another. "" is a pass."""
    with ExitStack() as stack:

        def opened(name: str, assignment: Assignment) -> _Opinion:
            return _Opinion(name, *stack.enter_context(open_job(Job(assignment, toolchain))))

        try:
            with _in_time("loading the file"):
                assignments = [resolve(str(file), Amendments()) for file in files]
            opinions = [opened(f"file {at}", each) for at, each in enumerate(assignments, 1)]
            if len(files) == 2:
                _compare(opinions[0], opinions[1])
                _compare(opinions[1], opinions[0])
                return ""
            _check_parts(problem := assignments[0].problem, task)
            own, accepted = replace(opinions[0], name="the reference"), None
            if task.accepted:
                problem = replace(problem, reference=task.accepted, reference_fits=None)
                accepted = opened("the accepted solution", replace(assignments[0], problem=problem))
            _check_alone(own, accepted, task)
        except BrokenProgram as error:
            is_shown = error.input is not None and len(error.input) <= SMALL_BYTES
            text = (error.input or b"").decode(errors="replace")
            return f"{error}\nThe input was:\n{fenced(text)}" if is_shown else str(error)
        except StressError as error:
            return str(error)
        except Exception as error:
            return f"checking the file failed:\n{own_traceback(error)}"
    return ""


@contextmanager
def _in_time(what: str) -> Iterator[None]:
    try:
        with guarded(), deadline(STEP_SECONDS):
            yield
    except (Overdue, MemoryError):
        raise StressError(f"{what} takes over {STEP_SECONDS} s, or too much memory") from None


def _check_parts(problem: Problem, task: Task) -> None:
    programs = problem.reference, problem.interactor
    if (
        any(each and not callable(each) for each in programs)
        or any((problem.solvers, problem.wrong, problem.partial, problem.statement))
        or problem.samples
        or (isinstance(problem.checker, str) and ":" in problem.checker.removeprefix("float:"))
    ):
        raise StressError("the Problem names other files, but all of it must be in this one")
    if task.remarks.is_interactive != problem.is_dialogue:
        raise StressError(
            "the problem is interactive, so it needs an interactor"
            if task.remarks.is_interactive
            else "the problem is not interactive, so it needs no interactor and no passes"
        )
    if problem.is_dialogue:
        return
    if not (problem.reference or task.accepted):
        raise StressError("the Problem has no reference")
    if problem.checker == "none":
        raise StressError("the checker 'none' accepts every output")
    if problem.checker == "tokens" and (rule := task.remarks.several_answers):
        raise StressError(f"it needs a checker, since the statement says: {rule}")
    if problem.checker == "tokens" and task.remarks.checker:
        raise StressError(f"it needs checker={task.remarks.checker!r}, as the statement says")


def _check_alone(own: _Opinion, accepted: _Opinion | None, task: Task) -> None:
    if task.remarks.is_interactive:
        _check_interactor(own, _drawn(own.source), task.accepted)
    else:
        answerers = [accepted] if accepted else []
        answerers += [own] if own.judge.programs.job.assignment.problem.reference else []
        for each in answerers:
            _check_samples(each, task)
        answered = _compare(answerers[-1], answerers[0])
        _check_checker(own.judge, answered)
    assert own.source.description
    _check_largest(own.source, own.source.description)


def _check_samples(opinion: _Opinion, task: Task) -> None:
    compared, check = 0, opinion.judge.checker.check
    for sample in task.samples:
        try:
            with _in_time("parsing a sample"):
                text = legal_form(opinion.source, sample.input.encode())
        except IllegalInput as error:
            message = f"INPUT refuses a sample: {error}"
            raise BrokenProgram(message, sample.input.encode()) from None
        if sample.answer is None:
            continue
        written, answer = sample.answer.encode(), opinion.judge.answer(text)
        wanted = f"the sample's answer {_quoted(written)}"
        if answer and (why := check(text, answer.text, written)):
            message = f"{opinion.name} gives {_quoted(answer.text)}, which fails against {wanted}"
            raise BrokenProgram(f"{message}: {why}", text)
        if why := check(text, written, answer.text if answer else None):
            raise BrokenProgram(f"the checker rejects {wanted}: {why}", text)
        compared += answer is not None
    if not compared and any(sample.answer is not None for sample in task.samples):
        raise StressError(f"{opinion.name} answers no sample: `reference_fits` must allow one")


def _drawn(source: Source) -> list[Case]:
    """Return different inputs, the shortest first."""
    assert source.description
    recipes = [Recipe.parse(seed, size) for size, count in DRAWS.items() for seed in range(count)]
    cases = []
    with _in_time("drawing small inputs"):
        for recipe in recipes:
            cases += _made(source, recipe)
        for family in best_families(source.description)[:MOST_FAMILIES]:
            with suppress(DescriptionError):  # A shape may not suit the problem's rules.
                cases += source.make([Recipe(0, Size(8), family)])
    return sorted({case.text: case for case in cases}.values(), key=lambda case: len(case.text))


def _made(source: Source, recipe: Recipe) -> list[Case]:
    try:
        return source.make([recipe])
    except DescriptionError as error:
        raise StressError(f"no input of size {recipe.size} can be drawn: {error}") from None


def _check_largest(source: Source, description: Format) -> None:
    with _in_time("drawing and parsing the largest input"):
        if why := source.complaint(_made(source, Recipe(0, MAX))[0].text):
            raise StressError(f"INPUT refuses the largest input that it draws: {why}")
    with _in_time("trying `where` on random inputs"):
        if size := one_sided_size(description):
            raise StressError(f"`where` refuses every random input at {size}: use Custom")


def _compare(own: _Opinion, other: _Opinion) -> list[Case]:
    """Try the inputs of `own` on both, which may be the same. Return those that it answered."""
    cases, answered = _drawn(own.source), list[Case]()
    ends = time.monotonic() + ANSWERING_SECONDS
    for case in cases:
        try:
            answered += _agreed(own, other, case.text)
        except BrokenProgram:
            _agreed(own, other, _shrunk(own, other, case))
            raise
        if time.monotonic() > ends and len(answered) >= FEWEST_ANSWERS:
            break
    if own is other and len(answered) < min(FEWEST_ANSWERS, len(cases)):
        raise StressError(
            f"{own.name} answers only {len(answered)} of {len(cases)} small inputs that were "
            "drawn. Let `reference_fits` allow more, or draw small numbers more often"
        )
    return answered


def _agreed(own: _Opinion, other: _Opinion, text: bytes) -> list[Case]:
    """Return the input with its answer, if it has one. Raises BrokenProgram on any dispute."""
    if why := other.source.complaint(text):
        drawer, refuser = ("INPUT", "it") if own is other else (own.name, other.name)
        raise BrokenProgram(f"{drawer} draws an input that {refuser} refuses: {why}", text)
    answers = {each.name: each.judge.answer(text) for each in dict.fromkeys((own, other))}
    given = {name: answer.text for name, answer in answers.items() if answer}
    for opinion, rival in dict.fromkeys(((own, other), (other, own))):
        output, answer = given.get(rival.name), given.get(opinion.name)
        if output is not None and (why := opinion.judge.checker.check(text, output, answer)):
            outputs = ", and ".join(f"{name} gives {_quoted(each)}" for name, each in given.items())
            raise BrokenProgram(f"{outputs}. The checker rejects {rival.name}: {why}", text)
    return [Case(text, answer=answers[own.name])] if own.name in given else []


def _shrunk(own: _Opinion, other: _Opinion, case: Case) -> bytes:
    def fails(text: bytes) -> bool:
        with suppress(BrokenProgram):
            _agreed(own, other, text)
            return False
        return True

    trail, budget = [case], Budget(SHRINKING_SECONDS)
    if not own.source.complaint(case.text):
        shrink(trail[0], own.source, Predicate.of(fails, budget), 0, Progress(), trail.append)
    return trail[-1].text


def _check_checker(judge: Judge, cases: Sequence[Case]) -> None:
    """It must survive a malformed output, and tell an input's answer from those of others."""
    some = cases[:: len(cases) // PROBES + 1]
    answers = {case.text: case.answer.text for case in some if case.answer}
    if not any(answer.strip() for answer in answers.values()):
        raise StressError("the reference gives no answer: it must print or return one")
    rejects_others = len(set(answers.values())) < FEWEST_ANSWERS
    for text, answer in answers.items():
        words = answer.split()
        far_out = b" ".join([*words[:1], *[b"-987654321"] * (len(words) - 1)])
        for output in (b"", b" ".join(words[:-1]), answer + b" 1\n", far_out):
            judge.checker.check(text, output, answer)
        if not judge.checker.check(text, b"-987654321 garbage\n", answer):
            raise BrokenProgram("the checker accepts the output '-987654321 garbage'", text)
        rejects_others |= any(judge.checker.check(text, each, answer) for each in answers.values())
    if not rejects_others:
        raise StressError("the checker accepts every input's answer for every other input too")


def _check_interactor(own: _Opinion, cases: Sequence[Case], accepted: Path | None) -> None:
    judge, some = own.judge, cases[:: len(cases) // PROBES + 1]
    silent = judge.programs.trusted(NONSENSE_FOLDER / "silence.py", "solution", [])
    list(judge.screen(silent, some[:1]))
    judge.examiner.checks_outputs(silent, some)
    if accepted:
        program = judge.programs.trusted(accepted, "reference", [Example(b"")])
        for case, run in zip(some, judge.screen(program, some), strict=False):
            if run.verdict is not Verdict.AC:
                message = f"the accepted solution gets {run.verdict}: {run.detail}"
                raise BrokenProgram(message, case.text)


def _quoted(text: bytes) -> str:
    words = text.decode(errors="replace").strip()
    return repr(words[:200] + "..." * (len(words) > 200))
