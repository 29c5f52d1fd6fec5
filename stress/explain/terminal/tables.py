"""The tables of `replay` and `hunt`."""

from collections.abc import Iterator, Sequence

from stress.explain.terminal.console import Line
from stress.explain.text import counted, duration, memory, one_line
from stress.explain.wording import RUN_COLOURS, family_order, growth_law, margin, peak_facts
from stress.search import CaseRun, Growth, SolutionResult
from stress.verdict import Verdict

MOST_FAMILIES = 3
MOST_POINTS = 4
MOST_RUNS = 8


def run_lines(runs: Sequence[CaseRun], verbose: bool) -> Iterator[Line]:
    shown = runs
    if len(runs) > MOST_RUNS and not verbose:
        shown = [run for run in runs if run.verdict is not Verdict.AC][:MOST_RUNS]
    for run in shown:
        yield [
            (f"  {run.verdict:<6}", RUN_COLOURS.get(run.verdict, "red")),
            (f" {duration(run.seconds):>8} {memory(run.megabytes):>8}  ", "dim"),
            (one_line(run.name), ""),
        ]
    if len(shown) < len(runs):
        passed = sum(run.verdict is Verdict.AC for run in runs)
        yield [(f"  {passed:,} of {len(runs):,} cases passed; --verbose lists them all", "dim")]


def growth_lines(result: SolutionResult, verbose: bool = False) -> Iterator[Line]:
    if not (result.growth and result.peaks):
        return
    yield []
    yield [("Time against size", "bold"), (f" (tokens and cells; {family_order(result)})", "dim")]
    # The rows behind the margin are shown wherever they rank.
    worst = (max(result.growth, key=_most_seconds), max(result.growth, key=_most_megabytes))
    shown = [
        row
        for rank, row in enumerate(result.growth)
        if verbose or rank < MOST_FAMILIES or row in worst
    ]
    for growth in shown:
        yield [
            (one_line(growth.family or "mixed"), ""),
            (f"  {growth_law(growth)}", _heat(growth)),
            (f", up to {memory(_most_megabytes(growth))}", "dim"),
        ]
        slowest = max(growth.points, key=lambda point: point[1])
        points = sorted({slowest, *growth.points[-MOST_POINTS:]})
        yield [span for point in points for span in _point(point, result)]
    if hidden := len(result.growth) - len(shown):
        yield [
            (
                f"... {counted(hidden, 'more family', 'more families')}; --verbose lists them all",
                "dim",
            )
        ]
    yield []
    for label, fact in (*peak_facts(result), ("Margin", margin(result))):
        yield [(f"{label:<10}", "bold"), (fact, "")]


def _most_seconds(growth: Growth) -> float:
    return max(seconds for _, seconds, _ in growth.points)


def _most_megabytes(growth: Growth) -> float:
    return max(megabytes for _, _, megabytes in growth.points)


def _point(point: tuple[int, float, float], result: SolutionResult) -> Line:
    size, seconds, _ = point
    share = seconds / result.limits.seconds
    style = "bold red" if share >= 1 else "yellow" if share >= 0.5 else ""
    return [(f"{size:>10,}: ", "dim"), (f"{duration(seconds):<7}", style)]


def _heat(growth: Growth) -> str:
    return "bold yellow" if growth.exponent is not None and growth.exponent >= 1.5 else "dim"
