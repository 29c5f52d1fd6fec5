"""What the terminal and the page both say about a suite of tests."""

from collections.abc import Iterator

from stress.explain.questions import cure, question
from stress.explain.text import counted, duration, listed, one_line
from stress.explain.wording import spread
from stress.export import Role, SolutionRow, Standing, SuiteReport
from stress.verdict import Verdict


def remarks(row: SolutionRow) -> list[str]:
    is_surprise = row.expected and row.verdict not in (Verdict.AC, Verdict.UNSURE, row.expected)
    listed_as = f"listed as {row.expected}" if is_surprise else ""
    return list(filter(None, (listed_as, row.filed and f"filed under {row.filed}", row.note)))


def colour(row: SolutionRow) -> str:
    """Green is a solution doing what its role says, whether that is to pass or to fail."""
    if row.is_misscored:
        return "red"
    if row.is_doubtful:
        return "yellow"
    if row.role is Role.GIVEN:
        return "default"
    wanted = Standing.PASSES if row.role is Role.CORRECT else Standing.FAILS
    return "green" if row.standing is wanted else "red"


def points(report: SuiteReport) -> list[list[str]]:
    """Return a table of each solution's points in each subtask, with its heading first."""
    subtasks = report.subtasks
    table = [["Points", *(one_line(each.name) for each in subtasks), "Total", "Stated"]]
    for row in report.solutions:
        earned = [f"{each.points:g}" if each.name in row.subtasks else "-" for each in subtasks]
        table.append([one_line(row.name), *earned, f"{row.points or 0:g}", _stated(report, row)])
    return table if subtasks and report.solutions else []


def _stated(report: SuiteReport, row: SolutionRow) -> str:
    if row.due_points is None:
        return ""
    due = row.due_subtasks or ()
    names = [one_line(one.name) for one in report.subtasks if one.name in due]
    return f"{row.due_points:g}" + (f" ({', '.join(names)})" if names else "")


def facts(report: SuiteReport) -> Iterator[tuple[str, str, str]]:
    """Each with its label and its colour."""
    if report.untouched_bounds:
        yield "Bounds", "no test reaches " + ", ".join(report.untouched_bounds), "yellow"
    elif report.assignment.problem.input is not None:
        yield "Bounds", "every bound is reached", ""
    if report.answers:
        yield "Answers", spread(report.answers), ""
    if slowest := report.slowest:
        run = f"{report.name_of(slowest.solution)} on {slowest.test}: {duration(slowest.seconds)}"
        yield "Slowest", f"{run} of {slowest.limit:g} s ({slowest.seconds / slowest.limit:.0%})", ""
    if report.package_seconds:
        yield "Time limit", f"{report.package_seconds:g} s, for every language", ""


def conclusions(report: SuiteReport) -> Iterator[tuple[str, str, str]]:
    """Each with the names that it is about, and its colour."""
    wrong = [row for row in report.solutions if row.role is Role.KNOWN_WRONG]
    total = counted(len(wrong), "known-wrong solution")
    misscored = [row for row in report.solutions if row.is_misscored]
    caught = {name for case in report.missing for name in case.fails}
    shown_wrong = [r for r in report.solutions if r.role is Role.GIVEN and r.name in caught]
    if names := [one_line(row.name) for row in report.survivors]:
        yield f"{len(names)} of {total} passed: ", ", ".join(names), "red"
    elif wrong and not (misscored or shown_wrong):
        yield f"No survivor among {total}", "", "green"
    if names := [one_line(row.name) for row in shown_wrong]:
        yield "These pass the tests, but fail a missing case: ", ", ".join(names), "red"
    for row in misscored:
        score = f"it gets {row.points:g} points, but the problem states {_stated(report, row)}"
        yield f"{one_line(row.name)} has the wrong score: ", score, "red"
    if names := [one_line(row.name) for row in wrong if row.is_doubtful]:
        yield "A judge may still accept ", ", ".join(names), "yellow"
    doubts = [
        ("The drawn tests", report.doubt),
        *((one_line(row.name), row.doubt) for row in report.solutions),
    ]
    for name, doubt in doubts:
        if doubt:
            yield f"[UNSURE] {name}: ", f"{question(doubt)} {cure(doubt)}", "yellow"
    if names := list(map(one_line, report.disputed)):
        summary = f"{counted(len(names), 'test')} with a disputed answer did not count: "
        yield summary, listed(names, 10), "red"


def origin_of(report: SuiteReport, origin: str, subtask: str = "") -> str:
    """A manifest leaves the problem out of a `gen` line, since that may be a private path."""
    before, is_drawn, flags = origin.partition("gen --seed ")
    if not is_drawn:
        return one_line(origin)
    command = report.assignment.command("gen", "--seed", *flags.split(" "))
    if subtask or not command:  # `gen` keeps to no subtask, so it would draw another input.
        return one_line(f"{before}seed {flags.replace(' --', ', ')}")
    return one_line(before + command)
