"""A problem file that a model wrote. It is loaded only in the sandbox, and proves nothing alone."""

import ast
from dataclasses import replace
from pathlib import Path

from stress.assignment import Assignment
from stress.compare import parse_checker
from stress.errors import StressError
from stress.run import sandbox
from stress.save import read_limited

#: We put this above the model's text. The user deletes its line to confirm the file.
MODEL_MARK = "# Written by a model"


def is_model_written(path: Path) -> bool:
    is_python = path.suffix == ".py" and path.is_file()
    return is_python and MODEL_MARK.encode() in read_limited(path)


def models_function(*flags: str | None) -> Path | None:
    """Return the model's file from which --checker or --interactor takes a function."""
    paths = (parse_checker(flag).path for flag in flags if flag and ".py:" in flag)
    return next(filter(is_model_written, filter(None, paths)), None)


def require_sandbox(wish: bool | None) -> None:
    if wish is not False and (lack := sandbox.shortcoming()):
        raise StressError(
            f"a model's code runs only in a full sandbox, but {lack}. "
            "Read the code, and add --no-sandbox if you trust it"
        )


def with_its_samples(assignment: Assignment, path: Path) -> Assignment:
    """SAMPLES is taken from the text, so that the model's code cannot change it."""
    from stress.draft import Sample

    samples: list[Sample] = []
    for node in ast.parse(read_limited(path)).body:
        match node:
            case ast.Assign(targets=[ast.Name("SAMPLES")], value=ast.List() as listed):
                try:
                    pairs = enumerate(ast.literal_eval(listed), 1)
                    samples = [Sample(f"sample {number}", *pair) for number, pair in pairs]
                except (ValueError, TypeError):
                    raise StressError(f"{path}: SAMPLES must list (input, answer) pairs") from None
    return replace(assignment, is_model_written=True, samples=tuple(samples))
