"""`gen --out`: numbered inputs with their answers."""

import os
from collections.abc import Sequence
from pathlib import Path

from stress.cache import write_atomically
from stress.errors import StressError
from stress.generate import Recipe
from stress.inputs import Answer, Source
from stress.judge import Judge
from stress.outputs import check_folder, check_not_inputs, location
from stress.search.context import Context


def write_cases(
    context: Context, recipes: Sequence[Recipe], out: Path, force: bool, inputs: Sequence[Path]
) -> list[Path]:
    """Write the cases as files. Even `force` never replaces a file among `inputs`."""
    check_folder("--out", out)
    paths = [out / f"{number}.in" for number in range(1, len(recipes) + 1)]
    files = (each for path in paths for each in (path, path.with_suffix(".ans")))
    taken = [path for path in files if os.path.lexists(location(path))]
    check_not_inputs("--out", taken, inputs)
    for path in taken:
        if path.is_dir():
            raise StressError(f"{path} is a folder")
        if not force:
            raise StressError(f"{path} already exists: --force overwrites it")
    made = context.map("writing", make_and_answer, recipes)
    for path, (text, answer) in zip(paths, made, strict=True):
        if answer is None:
            context.progress.notice(f"No reference could answer {path}.")
            path.with_suffix(".ans").unlink(missing_ok=True)
        else:
            write_atomically(path.with_suffix(".ans"), answer.text)
        write_atomically(path, text)
    return paths


def make_and_answer(source: Source, judge: Judge, recipe: Recipe) -> tuple[bytes, Answer | None]:
    cases = source.make([recipe])
    return cases[0].text, judge.answers(cases)[0]
