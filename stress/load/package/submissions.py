"""An ICPC package's submissions, and what their folders and submissions.yaml say of them."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from stress.errors import StressError
from stress.load.package.requirements import (
    AC,
    FAILURES,
    MLE,
    RTE,
    TLE,
    WA,
    Requirement,
    matches,
    must_pass,
)
from stress.load.package.settings import programs_in, read_yaml, words
from stress.verdict import Verdict

FOLDERS = {
    "accepted": Requirement(AC),
    "wrong_answer": Requirement(AC | WA, WA),
    "time_limit_exceeded": Requirement(AC | TLE, TLE),
    "run_time_error": Requirement(AC | RTE, RTE),
    "memory_limit_exceeded": Requirement(required=MLE),
    "rejected": Requirement(required=FAILURES),
    "partially_accepted": Requirement(required=FAILURES),
    "brute_force": Requirement(AC | RTE | TLE, RTE | TLE),
}
VERDICTS = {"AC": AC, "WA": WA, "TLE": TLE, "RTE": RTE}
#: Any other key of an entry names tests.
OWN_KEYS = "permitted required use_for_time_limit model_solution authors language entrypoint score"
UNUSED_KEYS = ("message",)
#: The package format's name for the language that a suffix stands for here.
LANGUAGES = {".c": "c", ".cc": "cpp", ".cpp": "cpp", ".java": "java", ".py": "python3"}


@dataclass
class Submissions:
    #: A model solution comes first.
    filed: dict[Path, tuple[Requirement, ...]] = field(default_factory=dict)
    #: Those that may never be too slow.
    timed: list[Path] = field(default_factory=list)
    #: Those in a folder whose name gives no verdict.
    unfiled: list[Path] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    due_points: dict[Path, tuple[float, float]] = field(default_factory=dict)


def read_submissions(home: Path, is_legacy: bool) -> Submissions:
    root, found = home / "submissions", Submissions()
    entries = _entries(root / "submissions.yaml")
    if unused := [key for key in UNUSED_KEYS if any(key in each for each in entries.values())]:
        found.notices.append(f"These keys of submissions.yaml are not used: {', '.join(unused)}.")
    for path in sorted(
        (path for folder in programs_in(root) for path in programs_in(folder)),
        key=lambda path: _rank(path, entries),
    ):
        own = _entries_about(path, entries)
        if key := _unsupported_key(path, own):
            found.notices.append(f"{path.name} was skipped: submissions.yaml sets its {key}.")
        elif requirements := _requirements(path.parent.name, own, is_legacy):
            found.filed[path] = requirements
            for score in (entry["score"] for entry in own.values() if "score" in entry):
                found.due_points[path] = _range(score)
            if _is_timed(requirements, own, is_legacy):
                found.timed.append(path)
        else:
            found.unfiled.append(path)
            found.notices.append(
                f"submissions/{path.parent.name} was skipped, as its name gives no verdict. "
                "Only `fuzz --all` runs it."
            )
    return found


def _entries(path: Path) -> dict[str, dict[str, Any]]:
    listed = read_yaml(path) if path.is_file() else {}
    entries = {str(glob): entry or {} for glob, entry in listed.items()}
    for glob, entry in entries.items():
        if not isinstance(entry, dict):
            raise StressError(f"{glob} in {path} must hold keys and values")
    return entries


def _entries_about(path: Path, entries: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    name = f"{path.parent.name}/{path.name}"
    return {glob: entry for glob, entry in entries.items() if matches(glob, name)}


def _unsupported_key(path: Path, entries: dict[str, dict[str, Any]]) -> str | None:
    """Run in another way than the package asks, a submission could get a false verdict."""
    ours = {"language": LANGUAGES.get(path.suffix), "entrypoint": path.name}
    differing = (
        key for key in ours for e in entries.values() if e.get(key, ours[key]) != ours[key]
    )
    return next(differing, None)


def _rank(path: Path, entries: dict[str, dict[str, Any]]) -> tuple[bool, int]:
    is_model = any(each.get("model_solution") for each in _entries_about(path, entries).values())
    return not is_model, [*FOLDERS, path.parent.name].index(path.parent.name)


def _requirements(
    folder: str, entries: dict[str, dict[str, Any]], is_legacy: bool
) -> tuple[Requirement, ...]:
    """An entry with the folder's very name amends its default. Any other adds to it."""
    default = FOLDERS.get(folder, Requirement())
    if is_legacy and folder != "accepted":
        # Those judges stop at the first failure, so other kinds may follow it.
        default = Requirement(required=default.required)
    found = [_amended(default, entries.get(folder, {}))]
    for glob, entry in entries.items():
        if glob != folder:
            found.append(_amended(Requirement(), entry))
        for tests, inner in entry.items():
            if tests not in (*OWN_KEYS.split(), *UNUSED_KEYS):
                if not isinstance(inner, dict):
                    raise StressError(f"submissions.yaml has the unknown key {tests}, under {glob}")
                found.append(_amended(Requirement(tests=str(tests)), inner))
    return tuple(each for each in found if each != Requirement(tests=each.tests))


def _amended(requirement: Requirement, entry: dict[str, Any]) -> Requirement:
    return replace(
        requirement,
        permitted=_verdicts(entry.get("permitted")) or requirement.permitted,
        required=_verdicts(entry.get("required")) or requirement.required,
    )


def _range(score: Any) -> tuple[float, float]:
    ends = score if isinstance(score, list) else [score, score]
    if len(ends) != 2 or not all(type(end) in (int, float) for end in ends):
        raise StressError("a score in submissions.yaml is a number, or a list of two")
    return ends[0], ends[1]


def _verdicts(names: object) -> frozenset[Verdict]:
    if unknown := [name for name in words(names) if name not in VERDICTS]:
        raise StressError(f"{unknown[0]} in submissions.yaml is none of {', '.join(VERDICTS)}")
    return frozenset(verdict for name in words(names) for verdict in VERDICTS[name])


def _is_timed(
    requirements: tuple[Requirement, ...], entries: dict[str, dict[str, Any]], is_legacy: bool
) -> bool:
    wishes = [entry.get("use_for_time_limit") for entry in entries.values()]
    if False in wishes or "lower" in wishes:
        return "lower" in wishes
    if is_legacy:
        return must_pass(requirements)
    return any(each.tests == "*" and not each.permitted & TLE for each in requirements)
