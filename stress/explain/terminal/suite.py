"""The report of `export` and `score` in the terminal: the tests, then what they catch."""

import textwrap
from collections.abc import Iterator, Sequence

from stress.explain import excerpt
from stress.explain.suite_wording import colour, conclusions, facts, origin_of, points, remarks
from stress.explain.terminal.console import Line, print_lines, report_console
from stress.explain.terminal.status_line import notice_line
from stress.explain.text import counted, duration, listed, one_line, short_path
from stress.export import MissingCase, SuiteReport
from stress.judge import Judgement
from stress.verdict import Verdict

LABEL_WIDTH = 12
MATRIX_COLUMNS = 50
WIDEST_COLUMN = 28
_HEADINGS = ("Name", "Subtask", "Size", "Answer", "Purpose")
_KEY = (
    "For each test: . = passed, W R T M O = its verdict, U = undefined behaviour, blank = not run"
)


def show_suite(report: SuiteReport) -> None:
    sections = (
        _heading,
        _tests,
        _matrix,
        _solutions,
        _points,
        _mutants,
        _facts,
        _missing,
        _conclusion,
    )
    lines: list[Line] = []
    for section in sections:
        if shown := list(section(report)):
            lines += [*shown, []]
    print_lines(report_console(), lines[:-1])


def _heading(report: SuiteReport) -> Iterator[Line]:
    place = f"written to {short_path(report.path)} as {report.format}"
    if report.command == "score":
        place = f"in {short_path(report.path)}"
    yield [
        (f"{one_line(report.assignment.problem.name)}: ", "bold"),
        (f"{counted(len(report.tests), 'test')} {place}", ""),
        (f" ({duration(report.seconds)}, seed {report.seed})", "dim"),
    ]
    yield from map(notice_line, report.notices)


def _tests(report: SuiteReport) -> Iterator[Line]:
    rows = [
        [one_line(text) for text in (name, test.subtask, test.size, test.answer, test.purpose)]
        for number, test in enumerate(report.tests, 1)
        for name in ["" if test.name == str(number) else test.name]
    ]
    if not rows:
        return
    widths = [
        min(max(map(len, (heading, *column))), WIDEST_COLUMN) if any(column) else 0
        for heading, *column in zip(_HEADINGS, *rows, strict=True)
    ]

    def aligned(row: Sequence[str]) -> str:
        cells = (text.ljust(width) for text, width in zip(row, widths, strict=True) if width)
        return "  ".join(cells).rstrip()

    yield [(f"Test  {aligned(_HEADINGS)}", "bold")]
    for number, row in enumerate(rows, 1):
        yield [(f"{number:>4}  ", "dim"), (aligned(row), "")]


def _matrix(report: SuiteReport) -> Iterator[Line]:
    if not report.solutions:
        return
    names = [one_line(row.name) for row in report.solutions]
    width = max(map(len, names)) + 2
    for start in range(0, len(report.tests), MATRIX_COLUMNS):
        end = min(start + MATRIX_COLUMNS, len(report.tests))
        ruler = "".join(f"{first + 1:<11}" for first in range(start, end, 10))
        yield [("Test".ljust(width), "bold"), (ruler.rstrip(), "dim")]
        for name, row in zip(names, report.solutions, strict=True):
            line: Line = [(name.ljust(width), "")]
            for index in range(start, end):
                line += [(" " * (index > start and index % 10 == 0), ""), _mark(row.cells[index])]
            yield line
    yield [(_KEY, "dim")]


def _mark(cell: Judgement | None) -> tuple[str, str]:
    if cell is None:
        return " ", ""
    if cell.verdict is Verdict.AC:
        return ".", "dim"
    return ("U", "yellow") if cell.sanitized else (cell.verdict[0], "bold red")


def _solutions(report: SuiteReport) -> Iterator[Line]:
    for row in report.solutions:
        yield [
            (f"{row.verdict:<6} ", f"bold {colour(row)}"),
            (f"{one_line(row.name)} ({row.role}) ", ""),
            (row.standing, colour(row)),
            ("".join(f"; {one_line(remark)}" for remark in remarks(row)), "dim"),
        ]


def _points(report: SuiteReport) -> Iterator[Line]:
    table = points(report)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    styles = ["bold", *("red" if row.is_misscored else "" for row in report.solutions)]
    for row, style in zip(table, styles, strict=False):
        yield [("  ".join(map(str.ljust, row, widths)).rstrip(), style)]


def _mutants(report: SuiteReport) -> Iterator[Line]:
    if not (mutation := report.mutation):
        return
    failed = mutation.total - len(mutation.survivors)
    solver = report.name_of(mutation.solver)
    yield _fact(
        "Mutants",
        f"{failed} of {mutation.total} one-line changes to {solver} fail a test"
        + (f" of up to {mutation.longest_test // 1000} KB" if mutation.longest_test else "")
        + (". The rest may be harmless:" if mutation.survivors else ""),
    )
    for mutant in mutation.survivors:
        before, after = (
            one_line(textwrap.shorten(text, 120, placeholder=" ..."))
            for text in (mutant.before, mutant.after)
        )
        yield [(f"  line {mutant.line:<4} {before}  =>  ", "dim"), (after, "")]


def _facts(report: SuiteReport) -> Iterator[Line]:
    yield from (_fact(*fact) for fact in facts(report))


def _fact(label: str, text: str, style: str = "") -> Line:
    return [(label.ljust(LABEL_WIDTH), "dim"), (one_line(text), style)]


def _missing(report: SuiteReport) -> Iterator[Line]:
    for number, case in enumerate(report.missing):
        if number:
            yield []
        yield from _missing_case(report, case)


def _missing_case(report: SuiteReport, case: MissingCase) -> Iterator[Line]:
    yield [("Missing: ", "bold yellow"), (one_line(f"fails {listed(case.fails, 5)}"), "bold")]
    place = short_path(case.path) if case.path else origin_of(report, case.origin)
    yield [(f"{one_line(case.size)}, {place}", "dim")]
    if excerpt.is_shown_whole(case.input):
        yield from ([(row.text, "")] for row in excerpt.of_input(case.input))


def _conclusion(report: SuiteReport) -> Iterator[Line]:
    for summary, names, tone in conclusions(report):
        yield [(summary, f"bold {tone}"), (names, "")]
