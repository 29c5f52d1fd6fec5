"""One finding in the terminal. Inputs and outputs stay at the margin, ready to be copied."""

from collections.abc import Iterator, Sequence

from stress.assignment import Assignment
from stress.describe.picture import GridPicture
from stress.explain import evidence, excerpt
from stress.explain.evidence import Panel
from stress.explain.excerpt import ExcerptRow
from stress.explain.palette import roles
from stress.explain.story import Story, story_of
from stress.explain.terminal.console import Line
from stress.explain.terminal.status_line import notice_line
from stress.explain.text import counted, printable
from stress.explain.wording import growth_facts
from stress.search import Finding, SolutionResult
from stress.verdict import Verdict

MOST_CAPTIONS = 8
MARK_STYLES = {"right": "green", "wrong": "red"}
CELL_STYLES = {
    "floor": "dim",
    "wall": "bright_white on bright_black",
    "plain": "",
    "blue": "bold bright_white on blue",
    "violet": "bold magenta",
    "teal": "bold cyan",
    "red": "bold red",
    "amber": "bold yellow",
    "green": "bold green",
    "pink": "bold bright_magenta",
}


def finding_lines(
    assignment: Assignment, result: SolutionResult, finding: Finding, verbose: bool
) -> Iterator[Line]:
    solution, judgement, story = result.solution, finding.judgement, Story()
    if panel := evidence.input_panel(finding):
        if excerpt.is_shown_whole(finding.input):
            story = story_of(
                assignment.problem,
                finding.input,
                traced=verbose and judgement.verdict is Verdict.WA,
            )
        yield from _titled(panel.title, panel.remark)
        yield from _input_lines(panel.rows, story)
    for panel in evidence.output_panels(assignment, solution, judgement):
        yield from _panel_lines(panel)
    for panel in evidence.diagnostic_panels(solution, judgement):
        yield from _panel_lines(panel)
    yield from _trace_lines(story)
    for panel in evidence.line_panels(result):
        yield from _panel_lines(panel)
    yield from _lead_lines([*growth_facts(result), *evidence.leads(finding, verbose)])
    if finding.smaller:
        for panel in evidence.smaller_panels(assignment, solution, finding.smaller):
            yield from _panel_lines(panel)
        yield from _lead_lines(evidence.smaller_leads(finding.smaller))


def _lead_lines(leads: list[tuple[str, str]]) -> Iterator[Line]:
    if leads:
        yield []
    yield from ([(f"{label:<10}", "bold"), (fact, _lead_style(label))] for label, fact in leads)


def _lead_style(label: str) -> str:
    return "cyan" if label in ("Rebuild", "Replay") else ""


def _titled(title: str, remark: str = "") -> list[Line]:
    return [[], [(title, "bold"), (f" ({remark})" if remark else "", "dim")]]


def _panel_lines(panel: Panel) -> Iterator[Line]:
    from rich.cells import cell_len

    yield from _titled(panel.title, panel.remark)
    colour = MARK_STYLES[panel.tone]
    for row in panel.rows:
        if row.marked is None:
            yield _plain(row)
            continue
        token = (row.marked, f"bold {colour}") if row.marked else ("(ends here)", "dim")
        text = row.text + " " if row.text and not row.marked else row.text
        yield [(text, ""), token, (row.rest, "")]
        if panel.tone == "wrong":
            indent = " " * cell_len(text.expandtabs())
            yield [(indent + "^" * max(1, cell_len(row.marked)), colour)]


def _plain(row: ExcerptRow) -> Line:
    return [(row.text, "dim" if row.is_remark else "")]


def _input_lines(rows: Sequence[ExcerptRow], story: Story) -> list[Line]:
    lines, texts = [_plain(row) for row in rows], [row.text for row in rows]
    # From the end, because the header "2 2" above a grid can look like one of its rows.
    end = len(rows)
    for grid in reversed([_coloured(picture) for picture in story.grids]):
        wanted = ["".join(text for text, _ in line) for line in grid]
        starts = range(end - len(grid), -1, -1)
        start = next((at for at in starts if texts[at : at + len(grid)] == wanted), None)
        if start is not None:
            lines[start : start + len(grid)], end = grid, start
    return lines


def _coloured(picture: GridPicture) -> list[Line]:
    role = roles(picture)
    lines = []
    for row in picture.rows:
        gap = "" if isinstance(row, str) else " "
        cells = [(printable(str(cell)), CELL_STYLES[role[cell]]) for cell in row]
        lines.append([span for cell in cells for span in ((gap, ""), cell)][1:])
    return lines


def _trace_lines(story: Story) -> Iterator[Line]:
    if story.note:
        yield from ([], notice_line(story.note))
    captions: list[Line] = [
        [(f"test {number}: " if len(story.traces) > 1 else "", "dim"), (step.caption, "")]
        for number, steps in enumerate(story.traces, 1)
        for step in steps
    ]
    if len(captions) > MOST_CAPTIONS:
        kept = MOST_CAPTIONS // 2
        hidden = counted(len(captions) - 2 * kept + 1, "more step")
        captions[kept - 1 : -kept] = [[(f"... {hidden}; --html plays them all", "dim")]]
    if captions:
        yield from _titled("The right answer, step by step")
        yield from captions
