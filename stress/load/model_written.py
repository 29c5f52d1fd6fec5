"""A problem file that a model wrote. It is loaded only in the sandbox, and proves nothing alone."""

import ast
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from stress.assignment import Assignment
from stress.compare import parse_checker
from stress.errors import StressError
from stress.run import sandbox
from stress.save import read_limited

if TYPE_CHECKING:
    from stress.draft import Sample

#: We put this above the model's text. The user deletes its line to confirm the file.
MODEL_MARK = "# Written by a model"


@dataclass(frozen=True)
class ModelWritten(Assignment):
    #: The statement's own, which the file lists.
    samples: "tuple[Sample, ...]" = ()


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


def with_what_the_file_says(assignment: Assignment, path: Path) -> Assignment:
    """Its SAMPLES are taken from the text, so that the model's code cannot change them."""
    from stress.draft import Sample

    source, pairs = read_limited(path), []
    try:
        for node in ast.parse(source).body:
            match node:
                case ast.Assign(targets=[ast.Name("SAMPLES")]):
                    pairs = [node.value]
        texts = ast.literal_eval(pairs[0]) if pairs else []
        samples = tuple(
            Sample(f"sample {number}", text, answer)
            for number, (text, answer) in enumerate(texts, 1)
        )
    except (ValueError, TypeError):
        raise StressError(f"{path}: SAMPLES must list pairs of an input and its answer") from None
    is_guessed = not re.search(rb"\btime_limit *=", source)
    return replace(ModelWritten(**vars(assignment), samples=samples), is_time_guessed=is_guessed)
