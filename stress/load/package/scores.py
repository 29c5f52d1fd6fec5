"""The groups of a scored package, where each gives all of its points or none."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from stress.load.package.flags import GROUP_FILES, inputs_in
from stress.load.package.model import ListedTest, ScoredGroup
from stress.load.package.settings import programs_in, read_yaml, words

UNREAD = (
    "Points are counted only where each group earns all of them or none. "
    "Here each test is only passed or failed."
)


def icpc_scores(home: Path, is_legacy: bool) -> tuple[ScoredGroup, ...]:
    """Return nothing if the package scores in any other way."""
    data, groups = home / "data", []
    secret = _settings(data) | _settings(data / "secret")
    is_summed = {"min", "max", "avg"}.isdisjoint(words(secret.get("grader_flags")))
    if not is_summed or secret.get("score_aggregation", "sum") != "sum":
        return ()
    if programs_in(home / "graders") or any((data / "secret").glob("*.in")):
        return ()
    for folder in (each for each in programs_in(data / "secret") if each.is_dir()):
        own = secret | _settings(folder) if is_legacy else _settings(folder)
        points = _points(own.get("accept_score", 1) if is_legacy else own.get("max_score"))
        if is_legacy:
            flags = words(own.get("grader_flags"))
            is_whole = "min" in flags and not _points(own.get("reject_score"))
            is_whole &= not any(folder.glob("*/testdata.yaml"))
        else:
            is_whole = own.get("score_aggregation", "pass-fail") == "pass-fail"
        if points is None or not is_whole:
            return ()
        inputs = inputs_in(folder, *(data / each for each in words(own.get("require_pass"))))
        groups.append(ScoredGroup(folder.name, points, _names(inputs, data)))
    return tuple(groups)


def polygon_scores(testset: Element, tests: Iterable[ListedTest]) -> tuple[ScoredGroup, ...]:
    """Return nothing unless every test with points is in a group that is scored as a whole."""
    pairs = list(zip(testset.findall("tests/test"), tests, strict=True))
    stated = {each.get("name", ""): each for each in testset.findall("groups/group")}
    groups = []
    for name in dict.fromkeys(entry.get("group", "") for entry, _ in pairs):
        group = stated.get(name, Element(""))
        own = (_points(entry.get("points")) for entry, _ in pairs if entry.get("group", "") == name)
        points = sum(filter(None, own)) or _points(group.get("points")) or 0
        if points and group.get("points-policy") != "complete-group":
            return ()
        needed = [name]
        for each in needed:
            named = (one.get("group", "") for one in stated.get(each, group).iter("dependency"))
            needed += [one for one in named if one not in needed]
        inputs = [test.input for entry, test in pairs if entry.get("group", "") in needed]
        groups.append(ScoredGroup(name, points, _names(inputs, pairs[0][1].input.parent)))
    return tuple(each for each in groups if each.points)


def _settings(folder: Path) -> dict[str, Any]:
    return next((read_yaml(folder / name) for name in GROUP_FILES if (folder / name).is_file()), {})


def _points(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return int(number) if number.is_integer() else number


def _names(inputs: Iterable[Path], home: Path) -> frozenset[str]:
    return frozenset(path.relative_to(home).with_suffix("").as_posix() for path in inputs)
