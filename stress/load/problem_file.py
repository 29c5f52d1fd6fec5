"""A user's own Python file that defines a Problem."""

import ast
import functools
import inspect
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

import stress
from stress.compare import OwnImports
from stress.describe import Format
from stress.errors import StressError
from stress.judge import own_traceback
from stress.load.anchoring import anchored
from stress.problem import Problem
from stress.save import read_limited
from stress.verdict import Verdict


def is_problem_file(path: Path) -> bool:
    """Decided without running it, as it may be a solution."""
    imports_us, varies_another = (
        rb"^(\xef\xbb\xbf|\s*)(from|import) +stress\b",
        rb"^PROBLEM *=.*\breplace\(",
    )
    pattern = imports_us + b"|" + varies_another
    text = read_limited(path) if path.suffix == ".py" and path.is_file() else b""
    return bool(re.search(pattern, text, re.M) and re.search(rb"Problem|PROBLEM|Format", text))


def load_problem_file(path: Path) -> Problem:
    source, where = read_limited(path), path.absolute()
    imports = OwnImports(where.parent, keep=("stress",))
    module = sys.modules["_stress_problem"] = ModuleType("_stress_problem")
    module.__file__ = str(where)
    try:
        with imports, redirect_stdout(sys.stderr):
            exec(compile(source, where, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise _load_error(path, error) from None
    _refuse_caret_powers(path, source)
    problem = _the_problem(path, vars(module))
    functions: dict[str, Any] = {
        name: _within(imports, function)
        for name in ("reference", "reference_fits", "checker")
        if callable(function := getattr(problem, name))
    }
    return anchored(replace(problem, **functions), where.parent, path.stem)


def _load_error(path: Path, error: BaseException) -> StressError:
    """A misuse of ours gets one line. A fault in the user's own code gets its traceback."""
    miscall = re.match(r"(\w+)\.__init__\(\) (.*)", str(error))
    if isinstance(error, StressError):
        message = str(error)
    elif isinstance(error, TypeError) and miscall and miscall[1] in stress.__all__:
        parameters = inspect.signature(getattr(stress, miscall[1])).parameters.values()
        usage = (f"{p.name}=" if p.kind is p.KEYWORD_ONLY else p.name for p in parameters)
        fault = "got too many unnamed arguments" if miscall[2].startswith("takes") else miscall[2]
        message = f"{miscall[1]} {fault.rstrip('.?')}. It takes: {', '.join(usage)}"
    else:
        return StressError(f"{path} did not load:\n{own_traceback(error)}")
    frames = traceback.extract_tb(error.__traceback__)
    line = [frame.lineno for frame in frames if frame.filename == str(path.absolute())][-1]
    return StressError(f"{path}, line {line}: {message}")


def _refuse_caret_powers(path: Path, source: bytes) -> None:
    """Copied from a statement, 10^9 is 3, and every solution would pass such tiny inputs."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.BinOp(op=ast.BitXor(), right=ast.Constant(int() as power), left=left):
                if re.search(r"\b(10|2)$", ast.unparse(left)):
                    raise StressError(f"{path}, line {node.lineno}: write **{power}, not ^{power}")


def _the_problem(path: Path, names: dict[str, object]) -> Problem:
    problems = [value for value in names.values() if isinstance(value, Problem)]
    problem = names.get("PROBLEM", problems[0] if len(problems) == 1 else None)
    if not isinstance(problem, Problem):
        raise StressError(f"{path} must set PROBLEM = Problem(...): `stress new` writes an example")
    if not isinstance(problem.input, Format):
        raise StressError(f"{path}: the first argument of Problem must be a Format")
    if problem.time_limit >= 250 or problem.memory_limit >= 65_536:
        raise StressError(f"{path}: time_limit is in seconds, below 250, and memory_limit in MB")
    for both in set(map(Path, problem.partial)).intersection(map(Path, problem.solvers)):
        raise StressError(f"{path}: {both} is listed both in solvers and in partial")
    for solution, verdict in problem.wrong.items():
        if Path(solution) in map(Path, problem.solvers):
            raise StressError(f"{path}: {solution} is listed both in solvers and in wrong")
        if verdict not in Verdict.__members__ or verdict == Verdict.UNSURE:
            raise StressError(f"{path}: {verdict!r}, given for {solution}, is not a verdict")
    return problem


def _within(imports: OwnImports, function: Callable[..., Any]) -> Callable[..., Any]:
    """An import inside the function finds the user's files, as one at the top of the file does."""

    @functools.wraps(function)
    def wrapper(*arguments: object, **named: object) -> object:
        with imports:
            return function(*arguments, **named)

    return wrapper
