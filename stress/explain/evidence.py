"""A finding as titled panels of text, which the terminal and the page each lay out."""

import inspect
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stress.assignment import Assignment
from stress.compare import builtin, first_difference, parse_checker
from stress.explain import dialogue, excerpt
from stress.explain.excerpt import ExcerptRow
from stress.explain.text import byte_size, counted, duration, memory, one_line, short_path
from stress.inputs import Author, Legality
from stress.judge import Judgement
from stress.search import Finding, Report, SolutionResult
from stress.verdict import Verdict

TokenTest = Callable[[bytes, bytes], bool]

COMPILER_LINES = 40
COMPILER_LINE_BYTES = 400
_LEGALITIES = {
    Legality.DESCRIBED: "the description allows it",
    Legality.VALIDATED: "the validator accepts it",
    Legality.GENERATED: "the generator printed it, and nothing else checked it",
    Legality.DRAFTED: "it fits the format that rules or a model read from the statement",
    Legality.GIVEN: "it is your own case",
}


@dataclass(frozen=True)
class Panel:
    title: str
    remark: str
    rows: Sequence[ExcerptRow]
    #: The colour of a marked token: "right" or "wrong".
    tone: str = "wrong"


def detail_of(finding: Finding) -> str:
    """The one line that goes under the verdict."""
    judgement = finding.judgement
    return "" if judgement.verdict in (Verdict.CE, Verdict.AC) else one_line(judgement.detail)


def input_panel(finding: Finding, longest: int = 0) -> Panel | None:
    """It is shown whole up to `longest` bytes, and whenever it is short."""
    if finding.judgement.verdict is Verdict.CE:
        return None
    remarks = []
    if finding.proven_smallest or finding.shrunk_from is not None:
        remarks.append("smallest found")
    if finding.proven_smallest:
        remarks.append("no shorter input fails")
    if not excerpt.is_shown_whole(finding.input, longest):
        remarks.append(extent(finding.input))
    if finding.shrunk_from and finding.shrunk_from > len(finding.input):
        remarks.append(f"shrunk from {byte_size(finding.shrunk_from)}")
    title = "Worst input" if finding.judgement.verdict is Verdict.AC else "Input"
    return Panel(title, ", ".join(remarks), excerpt.of_input(finding.input, longest))


def extent(text: bytes) -> str:
    return f"the start of {counted(excerpt.line_count(text), 'line')}, {byte_size(len(text))}"


def output_panels(assignment: Assignment, solution: Path, judgement: Judgement) -> list[Panel]:
    if judgement.verdict in (Verdict.AC, Verdict.CE):
        return []
    expected = judgement.expected
    if judgement.dialogue:
        return [*_dialogues(judgement), *_checked_file(assignment, solution, judgement)]
    if judgement.other:
        return [*_expected(assignment, judgement), *_disagreeing_runs(judgement, judgement.other)]
    if expected and judgement.verdict is Verdict.WA:
        if assignment.problem.checker == "any-order":
            right, wrong = _around_miscounted(expected.text, judgement.actual)
        else:
            right, wrong = _side_by_side(expected.text, judgement.actual, _alike(assignment))
        return [
            Panel("Expected", _author_name(assignment, expected.author), right, "right"),
            Panel("Actual", one_line(solution.name), wrong),
        ]
    partial = Panel("Actual", one_line(solution.name), excerpt.head(judgement.actual))
    return [*_expected(assignment, judgement), *([partial] if judgement.actual else [])]


def diagnostic_panels(solution: Path, judgement: Judgement) -> Iterator[Panel]:
    if judgement.verdict is Verdict.CE:
        words = judgement.detail.encode(errors="surrogateescape")
        yield Panel(
            "The compiler says", "", excerpt.head(words, COMPILER_LINES, COMPILER_LINE_BYTES)
        )
        return
    if judgement.verdict is Verdict.AC:
        return
    for run, remark in ((judgement, ""), (judgement.other, "of the other run")):
        if run and run.stderr.strip():
            yield Panel("Standard error", remark, excerpt.both_ends(run.stderr))
        if run and run.source_line:
            place = f"{short_path(solution)}:{run.source_line}"
            yield Panel("Crashed at", place, _source_rows(solution, run.source_line))


def line_panels(result: SolutionResult) -> Iterator[Panel]:
    """The ranked lines with their source. The first call may have to wait for a build."""
    if not (result.ranking and (lines := result.ranking.best)):
        return
    rows, file = [], result.ranking.program.files[0]
    for number, share in lines:
        code = "".join(row.text for row in _source_rows(file, number))
        time = "" if share is None else f"{share:4.0%} "
        rows.append(ExcerptRow(f"{time}line {number:<3} {code}"))
    if result.seen is Verdict.TLE:
        yield Panel("Hottest lines", f"{one_line(file.name)}, with their share of the time", rows)
    else:
        yield Panel(
            "Look at", f"{one_line(file.name)}; a guess from the runs that pass and fail", rows
        )


def leads(finding: Finding, verbose: bool = True) -> list[tuple[str, str]]:
    """Where the input came from, where it is now, and the commands that bring it back."""
    if finding.judgement.verdict is Verdict.CE:
        return []
    legality = finding.legality
    facts = {
        "Found in": one_line(finding.origin),
        "Legality": f"{legality}: {_LEGALITIES[legality]}" if legality else "",
        "File": short_path(finding.path) if finding.path else "not saved",
        "Rebuild": one_line(finding.gen_command),
        "Replay": one_line(finding.replay_command),
    }
    if not verbose:
        del facts["Found in"], facts["Legality"]
        if excerpt.is_shown_whole(finding.input):
            del facts["Rebuild"]
    return [*draft_leads(finding), *((label, fact) for label, fact in facts.items() if fact)]


def draft_leads(finding: Finding) -> list[tuple[str, str]]:
    """The guesses that a drafted input leans on, and the sentences that it may break."""
    grounds = finding.grounds
    groups = ("Breaks", grounds.breaks), ("Guess", grounds.guesses), ("Not read", grounds.unread)
    return [(label, one_line(text)) for label, texts in groups for text in texts]


def smaller_leads(smaller: Finding) -> list[tuple[str, str]]:
    return draft_leads(smaller) + ([("File", short_path(smaller.path))] if smaller.path else [])


def smaller_panels(assignment: Assignment, solution: Path, smaller: Finding) -> list[Panel]:
    """For the counterexample that a draft adds to a certain one."""
    remark = "it rests on guesses, so it may be illegal"
    shown = Panel("A smaller input", remark, excerpt.of_input(smaller.input))
    return [shown, *output_panels(assignment, solution, smaller.judgement)]


def shown_finding(report: Report, result: SolutionResult) -> Finding | None:
    """A pass has something to show only under `hunt`: its worst input."""
    return result.finding if report.command == "hunt" else result.failure


def _dialogues(judgement: Judgement) -> Iterator[Panel]:
    other = judgement.other
    for title, run in (("Dialogue", judgement), ("Dialogue of another run", other)):
        if run and run.dialogue:
            failed = run.verdict is not Verdict.AC
            remark = dialogue.remark(run.dialogue, failed and not run.actual)
            remark = f"{run.own_verdict or run.verdict}, {remark}" if other else remark
            yield Panel(title, remark, dialogue.rows(run.dialogue, failed and not run.actual))


def _checked_file(assignment: Assignment, solution: Path, judgement: Judgement) -> list[Panel]:
    """What a testlib interactor wrote for the checker."""
    if not judgement.actual or judgement.verdict is not Verdict.WA:
        return []
    expected = judgement.expected if judgement.expected and judgement.expected.text else None
    return output_panels(assignment, solution, replace(judgement, dialogue=None, expected=expected))


def _expected(assignment: Assignment, judgement: Judgement) -> list[Panel]:
    if (answer := judgement.expected) is None:
        return []
    return [Panel("Expected", _author_name(assignment, answer.author), excerpt.head(answer.text))]


def _author_name(assignment: Assignment, author: Author) -> str:
    """Name the file of the program that gave an answer."""
    if author is Author.FILE:
        return "the answer file"
    problem = assignment.problem
    program = problem.reference if author is Author.REFERENCE else next(iter(problem.solvers), None)
    if callable(program):
        code = getattr(inspect.unwrap(program), "__code__", None)
        program = code and code.co_filename
    return one_line(Path(program).name) if program else "the reference"


def _disagreeing_runs(one: Judgement, other: Judgement) -> list[Panel]:
    first, second = _side_by_side(one.actual, other.actual)
    return [_run_panel("One run", one, first), _run_panel("Another run", other, second)]


def _run_panel(title: str, run: Judgement, rows: Sequence[ExcerptRow]) -> Panel:
    verdict = run.own_verdict or run.verdict
    remark = f"{verdict}, {duration(run.seconds)}, {memory(run.megabytes)}"
    return Panel(title, remark, rows, "right" if verdict is Verdict.AC else "wrong")


def _alike(assignment: Assignment) -> TokenTest:
    """The mark must pass over differences that a built-in checker forgives."""
    checker = assignment.problem.checker
    spec = parse_checker(checker) if isinstance(checker, str) else None
    if spec and spec.kind == "any-case":
        return builtin.same_but_for_case
    if spec and spec.kind == "float":
        return lambda wanted, got: not builtin.compare_floats(got, wanted, spec.tolerance)
    if spec and spec.kind == "kattis" and spec.path is None:
        flags = builtin.parse_kattis_flags(assignment.checker_arguments)
        return lambda wanted, got: not builtin.compare_as_kattis(got, wanted, flags)
    return operator.eq


def _side_by_side(
    expected: bytes, actual: bytes, alike: TokenTest = operator.eq
) -> tuple[list[ExcerptRow], list[ExcerptRow]]:
    difference = first_difference(expected, actual, alike)
    if difference is None:
        return excerpt.head(expected), excerpt.head(actual)
    return (
        excerpt.around(expected, *difference.expected_span, difference.actual),
        excerpt.around(actual, *difference.actual_span, difference.expected),
    )


def _around_miscounted(expected: bytes, actual: bytes) -> Iterator[list[ExcerptRow]]:
    """In each output that has the token which the checker names, mark its last copy."""
    found = builtin.first_miscounted(actual, expected)
    for text in (expected, actual):
        copies = list(re.finditer(rb"(?<!\S)%s(?!\S)" % re.escape(found[0]), text)) if found else []
        yield excerpt.around(text, *copies[-1].span()) if copies else excerpt.head(text)


def _source_rows(solution: Path, number: int) -> list[ExcerptRow]:
    try:
        lines = solution.read_bytes().splitlines()[number - 1 : number]
    except OSError:  # A folder of sources, or a file that has gone since: the place must do.
        return []
    return [row for line in lines for row in excerpt.head(line.strip())]
