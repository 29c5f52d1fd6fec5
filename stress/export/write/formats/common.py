"""What the package formats share."""

import math
import posixpath
import uuid
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from stress.errors import StressError
from stress.export.write.contents import Contents, Files, Link, Submission
from stress.export.write.interactions import interaction_text
from stress.export.write.programs import portable_name
from stress.export.write.statement import title_of
from stress.limits import MEGABYTE
from stress.problem import Problem
from stress.verdict import Verdict

#: The time limit is at least this many times the slowest accepted run...
ACCEPTED_MARGIN = 2
#: ...and a solution that is filed as too slow takes this many times the limit.
TOO_SLOW_MARGIN = 1.5
#: As problemtools and BAPCtools compile, in the spelling that older compilers know too.
CPP_23 = "gnu++2b"
FULL_MARKS = 100

_FOLDERS = {
    frozenset(): "accepted",
    frozenset({Verdict.WA}): "wrong_answer",
    frozenset({Verdict.TLE}): "time_limit_exceeded",
    frozenset({Verdict.RE}): "run_time_error",
}
_DEFAULT_OUTPUT_MEGABYTES = 8


def yaml_bytes(document: Mapping[str, object]) -> bytes:
    import yaml

    return yaml.safe_dump(dict(document), sort_keys=False, allow_unicode=True).encode()


def inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def verdict_folder(submission: Submission, otherwise: str = "") -> str:
    """A judge's folder admits one verdict, and judges differ on what MLE and OLE become."""
    return _FOLDERS.get(submission.failures, otherwise)


def folders_by(contents: Contents, folder_of: Callable[[Submission], str]) -> dict[Path, str]:
    return {one.source: folder for one in contents.submissions if (folder := folder_of(one))}


def group_names(problem: Problem) -> dict[str, str]:
    """A folder for each subtask. Judges run them in the order of their names."""
    width = len(str(len(problem.subtasks)))
    return {
        subtask.name: f"{number:0{width}}-{portable_name(subtask.name, 'subtask')}"
        for number, subtask in enumerate(problem.subtasks, 1)
    }


def data_paths(contents: Contents) -> tuple[tuple[str, str], ...]:
    groups = group_names(contents.assignment.problem)
    width = len(str(len(contents.tests)))
    paths = []
    for number, test in enumerate(contents.tests, 1):
        secret = f"secret/{groups[test.subtask]}" if test.subtask else "secret"
        stem = f"data/{'sample' if test.is_sample else secret}/{number:0{width}}"
        paths.append((f"{stem}.in", f"{stem}.ans"))
    return tuple(paths)


class ScoredGroup(NamedTuple):
    #: Its subtask's. It is empty for the whole problem, and for samples that no subtask admits.
    name: str
    points: float
    #: The places of its tests, less those of the groups that it depends on.
    places: list[int]
    #: The earlier groups that must be passed too, by their numbers from 1.
    needs: list[int]


def scored_groups(contents: Contents, has_dependencies: bool = False) -> list[ScoredGroup]:
    """A subtask depends on each earlier one whose tests it admits, if the judge allows that."""
    subtasks, tests = contents.assignment.problem.subtasks, list(enumerate(contents.tests))
    members = [{at for at, test in tests if each.name in test.counts_in} for each in subtasks]
    groups = []
    for place, (subtask, own) in enumerate(zip(subtasks, members, strict=True)):
        needs = [at for at in range(place) if has_dependencies and members[at] < own]
        if not (rest := own.difference(*(members[at] for at in needs))):
            needs, rest = [], own
        groups.append(
            ScoredGroup(subtask.name, subtask.points, sorted(rest), [at + 1 for at in needs])
        )
    if others := [at for at, test in tests if not test.counts_in]:
        groups.append(ScoredGroup("", 0 if subtasks else FULL_MARKS, others, []))
    return groups


def linked_tests(contents: Contents, has_dependencies: bool = False) -> Files:
    """Return links to the tests that count in a group, but lie in another folder."""
    folders, paths = group_names(contents.assignment.problem), data_paths(contents)
    links: Files = {}
    for group in scored_groups(contents, has_dependencies):
        for at in group.places:
            if group.name not in ("", (test := contents.tests[at]).subtask):
                folder = f"data/secret/{folders[group.name]}"
                for path, text in zip(paths[at], (test.input, test.answer), strict=True):
                    links[f"{folder}/{posixpath.basename(path)}"] = link = Link(text)
                    link.target = posixpath.relpath(f"/{path}", f"/{folder}")
    return links


def interactions(contents: Contents, *blank_suffixes: str) -> Files:
    """What contestants see of each sample in place of its hidden data, and any empty files."""
    files: Files = {}
    for test, (input_path, _) in zip(contents.tests, data_paths(contents), strict=True):
        if test.is_sample and test.dialogue:
            stem = input_path.removesuffix(".in")
            files[f"{stem}.interaction"] = interaction_text(test.dialogue)
            files |= {stem + suffix: b"" for suffix in blank_suffixes}
    return files


def dialogue_kinds(problem: Problem) -> list[str]:
    return ["interactive"] * bool(problem.interactor) + ["multi-pass"] * (problem.passes > 1)


def pass_limit(problem: Problem) -> dict[str, object]:
    return {"validation_passes": problem.passes} if problem.passes > 1 else {}


def no_passes(judge: str) -> StressError:
    return StressError(f"{judge} cannot judge this problem's several passes: use --format icpc")


def identity(contents: Contents) -> dict[str, object]:
    """The uuid follows from the name, so a judge sees a new export as the same problem."""
    problem, rights = contents.assignment.problem, contents.rights
    keys: dict[str, object] = {
        "name": title_of(problem),
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"stress:{problem.name}:{problem.title}")),
        "license": rights.license,
    }
    if rights.license != "public domain":
        keys["rights_owner"] = rights.owner or f"The authors of {title_of(problem)}"
    return keys


def output_megabytes(answers: Iterable[bytes]) -> int:
    """Judges warn of an answer that takes over half of the output limit."""
    longest = max(map(len, answers), default=0)
    return max(_DEFAULT_OUTPUT_MEGABYTES, math.ceil(2 * longest / MEGABYTE) + 1)


def space_limits(contents: Contents) -> dict[str, object]:
    output = output_megabytes(test.answer for test in contents.tests)
    return {"memory": contents.megabytes, "output": output}
