"""A checker that accepts garbage has checked nothing."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from stress.errors import BrokenProgram
from stress.inputs import Case
from stress.judge.cutoff import FIRST_SECONDS
from stress.judge.judge import Judge
from stress.run import Program

#: On one input, nearly any output may be right. So garbage must pass on this many.
PROBES = 8
#: No problem has these as its answer to every input.
NONSENSE = b"-987654321", b"garbage"


Garbage = TypeVar("Garbage")


def accepted_everywhere(
    garbage: Iterable[Garbage], cases: Sequence[Case], accepts: Callable[[Garbage, Case], bool]
) -> Garbage | None:
    """Return garbage that passes on all the cases, unless something is rejected first.

    A crash counts as neither: it is reported when a real solution causes it.
    """
    accepted = None
    for word in garbage if cases else ():
        try:
            if not all(accepts(word, case) for case in cases):
                return None
        except BrokenProgram:
            continue
        accepted = word if accepted is None else accepted
    return accepted


def require_strict_checker(judge: Judge, program: Program, cases: Sequence[Case]) -> None:
    """Refuse a checker that accepts garbage with as many words as the solution's output."""
    limits = replace(judge.limits(program), seconds=FIRST_SECONDS)
    runs = judge.programs.runner(program).run_many([case.text for case in cases], limits, True)
    outputs = {case.text: run.stdout.strip() for case, run in zip(cases, runs, strict=False)}

    def accepts(word: bytes, case: Case) -> bool:
        output = word and re.sub(rb"\S+", word, outputs.get(case.text) or word) + b"\n"
        answer = case.answer or judge.answer(case.text)
        is_owed = bool(word or (answer and answer.text.strip()))
        return is_owed and not judge.checker.check(
            case.text, output, answer.text if answer else None
        )

    is_silent = not any(run.failure or run.stdout.strip() for run in runs)
    word = accepted_everywhere(NONSENSE, cases, accepts)
    if word is None and is_silent:
        word = accepted_everywhere([b""], cases, accepts)
    if word is None:
        return
    problem = judge.programs.job.assignment.problem
    spec = problem.checker
    what = f"the output {word.decode()!r}" if word else "an empty output"
    advice = "To reject, a function returns False, and a program exits with 1 (testlib) or 43."
    if judge.checker.needs_answer and not (problem.reference or problem.solvers):
        advice += " If it compares the output with an answer, add --ref."
    raise BrokenProgram(
        f"the checker {getattr(spec, '__name__', spec)} accepts {what} on every input that was "
        f"tried, so it checks nothing.\n{advice} To look only for crashes, use --checker none"
    )
