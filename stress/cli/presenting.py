"""A command under a progress line, and from its report to the screen and an exit code."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from stress.api import commands
from stress.api.editor import add_counterexamples
from stress.api.options import ProblemOptions, RunOptions
from stress.cli.asking import after_questions, can_ask, wants_added
from stress.cli.options import is_short_form
from stress.explain.terminal import show_report
from stress.explain.terminal.console import use_stderr
from stress.explain.terminal.status_line import TerminalProgress
from stress.run import treat_stop_signals_as_ctrl_c
from stress.search import Report

if TYPE_CHECKING:
    from stress.export import SuiteReport

FAILED, NOTHING_JUDGED, UNSURE, INTERRUPTED = 1, 2, 3, 130


@contextmanager
def in_terminal(
    words: Sequence[str] | None, problem: ProblemOptions, run: RunOptions
) -> Iterator[commands.Call]:
    treat_stop_signals_as_ctrl_c()
    use_stderr(run.json)
    with TerminalProgress() as progress:
        yield commands.Call(words or (), problem, run, progress, names_problem=not is_short_form())


def carry_out(
    name: str, words: Sequence[str] | None, problem: ProblemOptions, run: RunOptions, options: Any
) -> NoReturn:
    command: Callable[..., Report | SuiteReport] = getattr(commands, name)
    try:
        with in_terminal(words, problem, run) as call:
            report = command(call, options)
    except KeyboardInterrupt:
        # A search reports what it has. This came earlier, or halfway through a suite.
        message = "interrupted before there was anything to report"
        print(message, file=sys.stderr)
        if run.json:
            print_json({"error": message})
        raise typer.Exit(INTERRUPTED) from None
    present(report, run)
    if isinstance(report, Report) and report.is_unsure and can_ask() and not run.json:
        if (settled := after_questions(report)) is None:
            carry_out(name, words, problem, run, options)
        commands.save_page(report := settled, run)
    if isinstance(report, Report):
        offer_to_editor(report, run, may_ask=can_ask() and not run.json)
    raise typer.Exit(_exit_code(report))


def present(report: "Report | SuiteReport", run: RunOptions) -> None:
    unsaid = replace(report, notices=())  # They were shown as they came.
    if isinstance(unsaid, Report):
        show_report(unsaid, run.verbose)
    else:
        from stress.explain.terminal.suite import show_suite

        show_suite(unsaid)
    commands.save_page(report, run)
    if run.json:
        print_json(commands.as_json(report))


def offer_to_editor(report: Report, run: RunOptions, may_ask: bool) -> None:
    if run.add_test or may_ask:
        for text in add_counterexamples(report, None if run.add_test else wants_added):
            TerminalProgress().show_notice(text)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def _exit_code(report: "Report | SuiteReport") -> int:
    if isinstance(report, Report) and report.interrupted:
        return INTERRUPTED
    if isinstance(report, Report) and any(each.error for each in report.results):
        return NOTHING_JUDGED
    return FAILED if report.has_failure else UNSURE if report.is_unsure else 0
