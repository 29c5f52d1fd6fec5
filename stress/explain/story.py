"""An input as its description sees it: pictures, and the problem's trace of the right answer."""

import io
import os
import time
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from itertools import islice
from typing import cast

from stress.describe import Values, call, pictures
from stress.describe.picture import GridPicture, Picture
from stress.errors import InvalidInput, StressError
from stress.explain.text import one_line
from stress.problem import Problem, Step
from stress.run import guarded
from stress.workers import LocalWorkers, holding

#: Nobody follows the story of a longer input, and a trace may be as slow as the reference.
LONGEST_TRACED_INPUT = 2000
MOST_STEPS = 500
TRACE_SECONDS = 10.0


@dataclass(frozen=True)
class Story:
    pictures: Sequence[Picture] = ()
    #: One trace, or one per test of a multi-test input.
    traces: Sequence[Sequence[Step]] = ()
    note: str = ""

    @property
    def grids(self) -> list[GridPicture]:
        return [picture for picture in self.pictures if isinstance(picture, GridPicture)]


def story_of(problem: Problem, text: bytes, *, traced: bool) -> Story:
    if problem.input is None:
        return Story()
    try:
        values = problem.input.parse(text.decode(errors="replace"))
    except InvalidInput:  # `replay` runs any file that it is given.
        return Story()
    drawn = pictures(problem.input, values)
    if not traced or problem.trace is None or len(text) > LONGEST_TRACED_INPUT:
        return Story(drawn)
    return replace(_traced_apart(problem, values), pictures=drawn)


def _traced_apart(problem: Problem, values: Values) -> Story:
    """In a worker: no exception stops a trace that catches it, or is in a C call."""
    deadline = time.monotonic() + TRACE_SECONDS
    try:
        with LocalWorkers(holding(problem)) as worker:
            for _, story in worker.stream(
                _traced, [values], stop=lambda: time.monotonic() > deadline
            ):
                return story
    except StressError:
        return Story(note="the trace failed: its process ended")
    except Exception as error:  # An illustration must never cost the finding.
        return _failed(error)
    return Story(note=f"the trace did not finish in {TRACE_SECONDS:g} s")


def _failed(error: BaseException) -> Story:
    return Story(note=one_line(f"the trace failed: {type(error).__name__}: {error}"))


def _traced(problem: Problem, values: Values) -> Story:
    assert problem.trace is not None
    # A forgotten print must not end up inside the JSON.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        with guarded(), redirect_stdout(io.StringIO()):
            if problem.reference_fits and not all(call(problem.reference_fits, values)):
                return Story()
            traces = cast("list[Iterable[Step]]", call(problem.trace, values))
            return Story(traces=[_collect(steps) for steps in traces])
    except (Exception, SystemExit) as error:
        return _failed(error)


def _collect(steps: Iterable[Step]) -> list[Step]:
    """Copy each step as it comes, since a trace may go on to change the grid that it gave."""
    kept = [_frozen(step) for step in islice(steps, MOST_STEPS + 1)]
    if len(kept) > MOST_STEPS:
        kept[-1] = Step(f"... cut short after {MOST_STEPS} steps")
    return kept


def _frozen(step: Step) -> Step:
    return Step(
        one_line(str(step.caption)),
        grid=None if step.grid is None else tuple(tuple(row) for row in step.grid),
        marks=tuple(m if isinstance(m, int) else (int(m[0]), int(m[1])) for m in step.marks),
        labels={int(vertex): one_line(str(label)) for vertex, label in step.labels.items()},
    )
