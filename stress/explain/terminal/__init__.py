"""The report in the terminal: failures first, then what the passes are worth."""

import sys
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

from stress.errors import BrokenProgram, StressError
from stress.explain import evidence, excerpt, wording
from stress.explain.hints import hint_for
from stress.explain.questions import question
from stress.explain.terminal.console import (
    Line,
    console_on,
    print_lines,
    report_console,
    use_stderr,
)
from stress.explain.terminal.finding import finding_lines
from stress.explain.terminal.status_line import TerminalProgress, notice_line
from stress.explain.terminal.tables import growth_lines, run_lines
from stress.explain.text import listed, one_line, printable, short_path
from stress.search import Report, SolutionResult

__all__ = [
    "TerminalProgress",
    "show_error",
    "show_question",
    "show_report",
    "show_verdict",
    "use_stderr",
]

LABEL_WIDTH = 12
WIDEST_PROSE = 100
#: The facts about a pass that only a verbose report shows.
DETAILS = ("Exhaustive", "Families", "Answers", "Sanitizers")


def show_report(report: Report, verbose: bool = False) -> None:
    """The report fits one screen, unless it is verbose."""
    console = report_console()
    width = min(console.width, WIDEST_PROSE) if console.is_terminal else sys.maxsize
    # One by one, so that the counterexample is on the screen while its lines are ranked.
    for line in _report_lines(report, width, verbose):
        print_lines(console, [line])


def show_question(result: SolutionResult) -> None:
    assert result.doubt
    line = [(f"{short_path(result.solution)}: ", "bold"), (question(result.doubt), "bold yellow")]
    print_lines(report_console(), [[], line])


def show_verdict(report: Report, result: SolutionResult) -> None:
    print_lines(report_console(), [_verdict_line(report, result)])


def show_error(error: StressError) -> None:
    lines: list[Line] = [[("error: ", "bold red"), (printable(str(error)).rstrip(), "")]]
    if isinstance(error, BrokenProgram) and error.input is not None:
        lines += [[], [("On this input", "bold")]]
        lines += ([(row.text, "")] for row in excerpt.of_input(error.input))
    print_lines(console_on(sys.stderr), lines)


def _report_lines(report: Report, width: int, verbose: bool) -> Iterator[Line]:
    draft = report.assignment.draft
    name = one_line((draft and draft.title) or report.assignment.problem.name)
    yield [(f"{name}: " if name else "", "bold"), (wording.run_summary(report), "")]
    yield from map(notice_line, report.notices)
    if report.strays is not None:
        yield from _filing_lines(report, report.strays, verbose)
        return
    failures = [result for result in report.results if result.failure]
    passes = [result for result in report.results if not result.failure]
    for result in failures:
        yield from _failure_lines(report, result, verbose)
    if passes:
        yield from _coverage_lines(report, width, verbose)
    for result in passes:
        yield from _pass_lines(report, result, verbose)
    failures = [result for result in failures if not result.doubt]
    if failures and len(report.results) > 1:
        names = [f"{short_path(result.solution)} ({result.verdict})" for result in failures]
        yield []
        yield [
            (f"{len(failures)} of {len(report.results)} failed: ", "bold red"),
            (listed(names, 10), ""),
        ]


def _filing_lines(report: Report, strays: Mapping[Path, str], verbose: bool) -> Iterator[Line]:
    """A failure that was filed needs no evidence."""
    judged = [result for result in report.results if not (result.error or result.doubt)]
    for result in report.results:
        if result.error or (result.doubt and not result.failure):
            yield from _pass_lines(report, result, verbose)
        elif result.failure and (result.solution in strays or result.doubt):
            yield from _failure_lines(report, result, verbose)
    yield []
    for result in judged:
        colour = "red" if result.solution in strays else "green"
        yield [(result.verdict.ljust(6), f"bold {colour}"), (short_path(result.solution), "")]
    yield []
    yield from ([(one_line(text), "bold red")] for text in strays.values())
    as_filed = sum(each.solution not in strays for each in judged)
    kept = f"{as_filed} of {len(judged)} got the expected verdict"
    yield [(kept, "bold red" if strays else "bold green")]


def _failure_lines(report: Report, result: SolutionResult, verbose: bool) -> Iterator[Line]:
    yield []
    yield _verdict_line(report, result)
    if result.finding and (detail := evidence.detail_of(result.finding)):
        yield [(detail, "")]
    if hint := hint_for(result):
        yield [("hint: ", "cyan"), (hint, "")]
    yield from _caution_lines(result)
    yield from _evidence_lines(report, result, verbose)
    yield from _question_lines(report, result)


def _pass_lines(report: Report, result: SolutionResult, verbose: bool) -> Iterator[Line]:
    """The verdict comes last, where the eye lands."""
    yield []
    used = wording.worst_use(report, result) if report.cases and not result.error else ""
    yield [(short_path(result.solution), "bold"), (f": {used}" if used else "", "")]
    shown = list(_evidence_lines(report, result, verbose))
    yield from shown
    if shown:
        yield []
    yield from _caution_lines(result)
    yield _verdict_line(report, result)
    yield from _question_lines(report, result)


def _question_lines(report: Report, result: SolutionResult) -> Iterator[Line]:
    for label, text in wording.question_facts(report, result):
        yield [(f"{label:<10}", "bold yellow"), (text, "")]


def _evidence_lines(report: Report, result: SolutionResult, verbose: bool) -> Iterator[Line]:
    yield from run_lines(result.runs, verbose)
    yield from growth_lines(result, verbose)
    if finding := evidence.shown_finding(report, result):
        yield from finding_lines(report.assignment, result, finding, verbose)


def _verdict_line(report: Report, result: SolutionResult) -> Line:
    verdict, colour = wording.verdict_of(report, result), wording.colour_of(report, result)
    return [
        (f"[{verdict or wording.UNDECIDED}]", f"bold reverse {colour}"),
        (f" {short_path(result.solution)}: ", "bold"),
        (wording.conclusion(report, result), f"bold {colour}"),
    ]


def _caution_lines(result: SolutionResult) -> Iterator[Line]:
    for label, text in wording.cautions(result):
        yield [(f"{label}: ", "yellow"), (printable(text), "")]


def _coverage_lines(report: Report, width: int, verbose: bool) -> Iterator[Line]:
    facts = [fact for fact in wording.coverage_facts(report) if verbose or fact[0] not in DETAILS]
    if facts:
        yield []
    for label, fact in facts:
        style = "yellow" if label in wording.GAPS else ""
        parts = textwrap.wrap(
            fact, max(width - LABEL_WIDTH, 20), break_long_words=False, break_on_hyphens=False
        )
        for number, part in enumerate(parts):
            yield [(("" if number else label).ljust(LABEL_WIDTH), "dim"), (part, style)]
