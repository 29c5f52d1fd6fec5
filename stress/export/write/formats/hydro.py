"""Hydro's test data: flat files and config.yaml."""

from stress.compare import parse_interactor
from stress.export.write.contents import Contents, Files, JudgeFormat, Layout
from stress.export.write.formats import common, plain
from stress.export.write.standalone.cpp_checkers import (
    CPP_14,
    cpp_checker,
    refuse_dialogue,
    testlib_program,
)
from stress.export.write.standalone.validators import TESTLIB_VALID, testlib_validator
from stress.limits import Limits

#: What a judge takes until its owner raises the limits.
MOST_SECONDS, MOST_TESTS, MOST_MEGABYTES = 60, 100, 512


def lay_out(contents: Contents) -> Layout:
    limits, paths = contents.assignment.limits, plain.lay_out(contents).test_paths
    files, judging = _judging(contents)
    problem = contents.assignment.problem
    if source := testlib_validator(problem, common.group_names(problem), TESTLIB_VALID):
        files["validator.cpp"], judging["validator"] = source.encode(), "validator.cpp"
    # Hydro gives a subtask of no points whatever is missing from 100, so no such one is added.
    groups = [each for each in common.scored_groups(contents, True) if each.name or each.points]
    subtasks = [
        {
            "id": number,
            "score": group.points,
            "type": "min",
            **({"if": group.needs} if group.needs else {}),
            "cases": [{"input": paths[at][0], "output": paths[at][1]} for at in group.places],
        }
        for number, group in enumerate(groups, 1)
    ]
    runs = sum(len(group.places) for group in groups)
    notice = (
        f"By default Hydro refuses over {MOST_TESTS} tests, {MOST_SECONDS} s in all or "
        f"{MOST_MEGABYTES} MB. This has {runs} tests of {limits.seconds:g} s and "
        f"{limits.megabytes} MB, so raise the judge's limits."
    )
    is_refused = runs > _most_runs(limits) or limits.megabytes > MOST_MEGABYTES
    settings = {"time": f"{round(limits.seconds * 1000)}ms", "memory": f"{limits.megabytes}m"}
    config = common.yaml_bytes({**judging, **settings, "subtasks": subtasks})
    return Layout({"config.yaml": config, **files}, paths, {}, (notice,) * is_refused)


def _most_runs(limits: Limits) -> int:
    return min(MOST_TESTS, MOST_SECONDS * 1000 // max(1, round(limits.seconds * 1000)))


def _judging(contents: Contents) -> tuple[Files, dict[str, str]]:
    """Hydro's own comparison tells a line break from a space, and after a dialogue none runs."""
    problem = contents.assignment.problem
    if isinstance(problem.interactor, str) and problem.passes == 1 and problem.checker == "tokens":
        spec, refusal = parse_interactor(problem.interactor), "Hydro takes an interactor"
        files = testlib_program(contents, spec, refusal, "interactor.cpp", CPP_14)
        return files, {"type": "interactive", "interactor": "interactor.cpp"}
    refuse_dialogue(contents, "Hydro, unless a testlib interactor judges them alone")
    files = cpp_checker(contents, "Hydro", "checker.cpp", CPP_14)
    return files, {"type": "default", "checker_type": "testlib", "checker": "checker.cpp"}


FORMAT = JudgeFormat(
    lay_out, has_submissions=False, most_runs=_most_runs, ignores_interactor_output=True
)
