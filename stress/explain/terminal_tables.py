"""The tables of `replay` and `hunt`."""

from collections.abc import Iterator, Sequence

from stress.explain.console import Line
from stress.explain.text import counted, duration, memory, one_line
from stress.explain.wording import growth_law, margin
from stress.search.results import CaseRun, Growth, SolutionResult
from stress.verdict import Verdict

MOST_FAMILIES = 6
MOST_POINTS = 4


def run_lines(runs: Sequence[CaseRun]) -> Iterator[Line]:
    for run in runs:
        yield [
            (f"  {run.verdict:<5}", "green" if run.verdict is Verdict.AC else "bold red"),
            (f" {duration(run.seconds):>8} {memory(run.megabytes):>8}  ", "dim"),
            (one_line(run.name), ""),
        ]


def growth_lines(result: SolutionResult) -> Iterator[Line]:
    if not result.growth:
        return
    yield []
    yield [("Time against size", "bold"), (" (tokens and cells; slowest family first)", "dim")]
    for growth in result.growth[:MOST_FAMILIES]:
        yield [(one_line(growth.family or "mixed"), ""), (f"  {growth_law(growth)}", _heat(growth))]
        yield [span for point in growth.points[-MOST_POINTS:] for span in _point(point, result)]
    if quicker := result.growth[MOST_FAMILIES:]:
        yield [(f"... {counted(len(quicker), 'quicker family', 'quicker families')}", "dim")]
    yield []
    yield [("Margin", "bold"), (f"    {margin(result)}", "")]


def _point(point: tuple[int, float, float], result: SolutionResult) -> Line:
    size, seconds, _ = point
    share = seconds / result.limits.seconds
    style = "bold red" if share >= 1 else "yellow" if share >= 0.5 else ""
    return [(f"{size:>10,}: ", "dim"), (f"{duration(seconds):<7}", style)]


def _heat(growth: Growth) -> str:
    return "bold yellow" if growth.exponent is not None and growth.exponent >= 1.5 else "dim"
