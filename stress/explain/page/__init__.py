"""A report as one HTML page that needs no network. The markup is in `templates/`."""

from __future__ import annotations

import base64
import gzip
from functools import partial
from typing import TYPE_CHECKING

from stress.assignment import Assignment
from stress.explain import evidence, excerpt, text, wording
from stress.explain.hints import hint_for
from stress.explain.page.playback import Figure, figures
from stress.explain.page.plot import plot_growth
from stress.explain.story import Story, story_of
from stress.limits import MEGABYTE
from stress.problem import Problem
from stress.search import Report

if TYPE_CHECKING:
    from stress.export import SuiteReport

#: A longer input is only previewed: parsing it would keep the user waiting for no picture.
LONGEST_DRAWN_INPUT = 2 * MEGABYTE
#: An input is shown whole up to the first, and can be copied or downloaded up to the second.
LONGEST_SHOWN_INPUT, LONGEST_CARRIED_INPUT = 100_000, 32 * MEGABYTE


def report_page(report: Report) -> str:
    return _render("report.html", report.assignment, report=report, plot=plot_growth)


def suite_page(suite_report: SuiteReport) -> str:
    from stress.explain import suite_wording

    return _render("suite.html", suite_report.assignment, suite=suite_report, words=suite_wording)


def _render(template: str, assignment: Assignment, **values: object) -> str:
    import jinja2

    problem, draft = assignment.problem, assignment.draft
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("stress.explain.page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Markup is a subclass of str that has been through here already.
        finalize=lambda value: text.printable(value) if type(value) is str else value,
    )
    environment.filters.update(
        duration=text.duration, memory=text.memory, path=text.short_path, counted=text.counted
    )
    environment.globals.update(
        evidence=evidence,
        excerpt=excerpt,
        wording=wording,
        hint_for=hint_for,
        longest_shown=LONGEST_SHOWN_INPUT,
        packed=_packed,
        illustrate=partial(_illustrate, problem),
    )
    return environment.get_template(template).render(problem=problem, draft=draft, **values)


def _illustrate(problem: Problem, input: bytes) -> tuple[list[Figure], str]:
    story = story_of(problem, input, traced=True) if len(input) <= LONGEST_DRAWN_INPUT else Story()
    shown, more = figures(story)
    return shown, story.note or (f"{text.counted(more, 'more picture')} not shown" if more else "")


def _packed(input: bytes) -> str:
    """The exact bytes, which the page's text may not be."""
    if len(input) > LONGEST_CARRIED_INPUT:
        return ""
    return base64.b64encode(gzip.compress(input, compresslevel=1, mtime=0)).decode()
