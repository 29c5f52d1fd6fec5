"""Makes a problem's paths absolute, so that it means the same from any folder."""

from dataclasses import replace
from pathlib import Path

from stress.compare import parse_checker, parse_interactor
from stress.problem import Problem


def anchored(problem: Problem, folder: Path, default_name: str) -> Problem:
    folder = folder.absolute()
    reference, checker = problem.reference, problem.checker
    interactor = problem.interactor
    if isinstance(interactor, str):
        interactor = anchored_interactor(interactor, folder)
    return replace(
        problem,
        name=problem.name or default_name,
        reference=folder / reference if isinstance(reference, str | Path) else reference,
        solvers=[folder / path for path in problem.solvers],
        wrong={folder / path: verdict for path, verdict in problem.wrong.items()},
        partial={folder / path: score for path, score in problem.partial.items()},
        checker=anchored_checker(checker, folder) if isinstance(checker, str) else checker,
        interactor=interactor,
        statement=problem.statement and folder / problem.statement,
        samples=problem.samples and folder / problem.samples,
    )


def anchored_interactor(word: str, folder: Path) -> str:
    return anchored_checker(str(parse_interactor(word)), folder)


def anchored_checker(word: str, folder: Path) -> str:
    spec = parse_checker(word)
    return str(replace(spec, path=folder / spec.path) if spec.path else spec)
