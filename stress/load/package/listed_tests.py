"""Polygon's tests as files. Only a full package for Linux holds them all, ready to run."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from stress.assignment import Command
from stress.cache import write_atomically
from stress.job import Job, Programs
from stress.load.package.model import ListedTest, Package
from stress.progress import Progress
from stress.run import Example, Request, Toolchain, blame, cached, generous_limits, key_of
from stress.save import read_limited

SECONDS = 60.0


def with_test_files(package: Package, toolchain: Toolchain, progress: Progress) -> Package:
    """The samples get a folder in the cache, and so do all tests unless all are fit to run."""
    if not package.listed_tests:
        return package
    tests = [each for each in package.listed_tests if each.command or each.input.is_file()]
    absent = [each.input.name for each in package.listed_tests if each not in tests]
    is_whole = all(_is_fit(each.input) and _is_fit(each.answer) for each in tests)

    def write_files(folder: Path) -> None:
        with closing(Programs(Job(package, toolchain))) as programs:
            for done, test in enumerate(tests):
                if places := ["tests"] * (not is_whole) + ["samples"] * test.is_sample:
                    progress.advance("making the package's tests", done, len(tests))
                    _write(programs, test, [folder / each for each in places])

    folder = cached(_version(package), write_files, "tests")
    samples = folder / "samples" if (folder / "samples").is_dir() else package.problem.samples
    return replace(
        package,
        problem=replace(package.problem, samples=samples),
        tests=package.tests if is_whole else folder / "tests",
        absent_tests=(
            f"The package neither holds nor prints its test {', '.join(absent)}. "
            "A full package from Polygon holds every test."
            if absent
            else ""
        ),
    )


def _write(programs: Programs, test: ListedTest, folders: list[Path]) -> None:
    if test.command and not test.input.is_file():
        text = _printed(programs, test.command, "generator", b"")
    else:
        text = _with_unix_lines(test.input)
    answer = _answer(programs, test, text)
    name = test.input.name.removesuffix(".in")
    for folder in folders:
        write_atomically(folder / f"{name}.in", text)
        if answer is not None:
            write_atomically(folder / f"{name}.ans", answer)


def _version(package: Package) -> str:
    files = sorted(path for path in package.folder.rglob("*") if path.is_file())
    own = [path for path in files if path.parent == package.folder or _is_source(package, path)]
    stamps = [(path, path.stat().st_mtime_ns, path.stat().st_size) for path in own]
    return key_of(stamps, package.problem.solvers[:1])


def _is_source(package: Package, path: Path) -> bool:
    """A store inside the package is not."""
    tops = ("files", "solutions", package.listed_tests[0].input.parent.name)
    return path.relative_to(package.folder).parts[0] in tops


def _is_fit(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not file.readline().endswith(b"\r\n")


def _answer(programs: Programs, test: ListedTest, text: bytes) -> bytes | None:
    if test.answer.is_file():
        return _with_unix_lines(test.answer)
    problem = programs.job.assignment.problem
    solvers = () if problem.interactor else problem.solvers  # A dialogue's judge makes its own.
    return _printed(programs, Command(Path(solvers[0])), "solver", text) if solvers else None


def _with_unix_lines(path: Path) -> bytes:
    return read_limited(path).replace(b"\r\n", b"\n")


def _printed(programs: Programs, command: Command, role: str, text: bytes) -> bytes:
    program = programs.trusted(command.source, role, [Example(text, command.arguments)])
    request = Request(text, command.arguments)
    outcome = programs.runner(program, warm=False).run(request, generous_limits(SECONDS))
    if outcome.failure:
        raise blame(role, program, outcome, SECONDS, text or command.arguments)
    return outcome.stdout
