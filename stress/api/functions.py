"""A Python function as a solution: it is written into a program, and runs as any other does."""

import functools
import inspect
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from stress.api.commands import Call
from stress.describe import call as call_with_fields
from stress.errors import StressError
from stress.generate import Recipe, draw
from stress.problem import Problem
from stress.run import cached, key_of
from stress.search import Report, SolutionResult
from stress.workers import dumps_by_value

Options = TypeVar("Options")
_PROGRAM = """from stress.describe.calling import run_as_program

run_as_program({pickled!r}, {recursion_limit})
"""


@dataclass(frozen=True)
class Function:
    function: Callable[..., object]
    #: As the caller has set it. The function runs in another process.
    recursion_limit: int = field(default_factory=sys.getrecursionlimit)

    @property
    def name(self) -> str:
        return re.sub(r"\W", "", getattr(self.function, "__name__", "function"))

    @property
    def file(self) -> str:
        return getattr(getattr(inspect.unwrap(self.function), "__code__", None), "co_filename", "")


def with_functions(
    command: Callable[[Call, Options], Report],
    words: Sequence[Any],
    call: Call,
    options: Options,
) -> Report:
    """Carry the command out on `words`, of which some may be a Function."""
    if not (functions := [each for each in words if isinstance(each, Function)]):
        return command(replace(call, words=words), options)
    if isinstance(first := words[0], Function):
        raise StressError(f"{first.name} needs a Problem before it, which describes its arguments")
    if isinstance(first, Problem) and not first.name:
        own = Function(first.reference) if callable(first.reference) else functions[0]
        first = replace(first, name=f"{Path(own.file).stem}-{own.name}")
    problem = replace(call, words=[first]).resolved()[0].problem
    paths = {each: _program(each, problem) for each in functions}
    solutions = [str(paths[each]) if isinstance(each, Function) else each for each in words[1:]]
    report = command(replace(call, words=[first, *solutions]), options)
    by_path = {path: each for each, path in paths.items()}
    results = (_named(each, by_path.get(each.solution)) for each in report.results)
    return replace(report, results=tuple(results))


def _program(solution: Function, problem: Problem) -> Path:
    function, name = solution.function, solution.name
    if problem.input is None or problem.is_dialogue:
        raise StressError(f"{name} is a function, so its problem needs a Format and no interactor")
    if function is problem.reference:
        raise StressError(f"{name} is the reference: name another solution")
    try:
        kinds = {each.kind for each in inspect.signature(function).parameters.values()}
    except ValueError:
        kinds = {inspect.Parameter.POSITIONAL_ONLY}
    if inspect.Parameter.POSITIONAL_ONLY in kinds:
        raise StressError(f"{name} must have parameters that name fields, as the reference's do")
    # A wrong parameter is the user's slip, and must not become a crash of the solution.
    call_with_fields(functools.wraps(function)(lambda **_: None), draw(problem.input, Recipe(0)))
    pickled = dumps_by_value((problem.input, function))
    text = _PROGRAM.format(pickled=pickled, recursion_limit=solution.recursion_limit)
    file = f"function_{name}.py"
    return cached(key_of(text), lambda at: (at / file).write_text(text), "functions") / file


def _named(result: SolutionResult, solution: Function | None) -> SolutionResult:
    """Speak of the function and of its own file, and not of the program that was written."""
    if solution is None:
        return result
    if finding := result.finding:
        stderr = finding.judgement.stderr.decode(errors="replace")
        lines = re.findall(rf'{re.escape(solution.file)}", line (\d+)', stderr)
        judgement = replace(finding.judgement, source_line=int(lines[-1]) if lines else None)
        finding = replace(finding, judgement=judgement)
    name = Path(f"{Path(solution.file).name}:{solution.name}")
    return replace(result, solution=name, finding=finding, never_run=None, ranking=None)
