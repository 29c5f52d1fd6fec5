"""The legacy problem package format, which Kattis and problemtools read."""

import shutil
import subprocess
from dataclasses import replace

from stress.export.write.contents import Contents, Files, JudgeFormat, Layout, Submission
from stress.export.write.formats import common
from stress.export.write.formats.common import inside, yaml_bytes
from stress.export.write.standalone.interactors import output_validator
from stress.export.write.standalone.validators import input_validators
from stress.export.write.statement import latex_statement, title_of
from stress.problem import Problem

JAVA_RELEASE = 21


def lay_out(contents: Contents) -> Layout:
    problem = contents.assignment.problem
    groups = common.group_names(problem)
    checker, flags = output_validator(contents.assignment, contents.toolchain)
    settings = common.identity(contents)
    if checker:
        settings["validation"] = " ".join(["custom", *common.dialogue_kinds(problem)])
    if flags:
        settings["validator_flags"] = " ".join(flags)
    if groups:
        settings |= {"type": "scoring", "grading": {"show_test_data_groups": True}}
    # This format cannot state a time limit: the judge derives it by these margins.
    settings["limits"] = {
        **common.space_limits(contents),
        **common.pass_limit(problem),
        "time_multiplier": common.ACCEPTED_MARGIN,
        "time_safety_margin": common.TOO_SLOW_MARGIN,
    }
    statement = latex_statement(problem)
    # Judges take the title from the statement, and would show its LaTeX escapes.
    source = f"%% plainproblemname: {title_of(problem)}\n{statement.text}"
    files = {
        "problem.yaml": yaml_bytes(settings),
        "problem_statement/problem.en.tex": source.encode(),
        **inside("problem_statement", statement.figures),
        **inside("input_validators", input_validators(problem, groups)),
        **inside("output_validators/checker", checker),
        **common.interactions(contents),
        **common.linked_tests(contents),
        **(_scoring(problem) if groups else {}),
    }
    folders = common.folders_by(contents, _folder)
    return Layout(files, common.data_paths(contents), folders, statement.notices)


def lay_out_verifiably(contents: Contents) -> Layout:
    """Leave out what would make `verifyproblem` fail on the machine that made the package."""
    if contents.assignment.problem.passes > 1:
        raise common.no_passes("Kattis's legacy format")
    others = tuple(one for one in contents.submissions if one.source.suffix != ".java")
    has_accepted = any(not one.failures for one in others)
    if others == contents.submissions or not has_accepted or _javac_is_new_enough():
        return lay_out(contents)
    notice = (
        f"The Java solutions were left out: problemtools compiles them as Java {JAVA_RELEASE}, "
        "which the javac here cannot."
    )
    layout = lay_out(replace(contents, submissions=others))
    return replace(layout, notices=(*layout.notices, notice))


def _javac_is_new_enough() -> bool:
    command = ["javac", "--release", str(JAVA_RELEASE), "--version"]
    if shutil.which("javac") is None:
        return False
    return subprocess.run(command, capture_output=True).returncode == 0


def _folder(submission: Submission) -> str:
    return "partially_accepted" if submission.earns_points else common.verdict_folder(submission)


def _scoring(problem: Problem) -> Files:
    """A subtask gives all of its points or none, and the samples give none."""
    groups = common.group_names(problem)
    whole = {"on_reject": "continue", "range": f"0 {sum(s.points for s in problem.subtasks)}"}
    settings: dict[str, dict[str, object]] = {
        "data": {**whole, "grader_flags": "ignore_sample"},
        "data/sample": {**_worth(0), "on_reject": "continue"},
        "data/secret": {**whole, "grader_flags": "first_error accept_if_any_accepted"},
    }
    for subtask in problem.subtasks:
        group = groups[subtask.name]
        settings[f"data/secret/{group}"] = {
            **_worth(subtask.points),
            "input_validator_flags": f"--group {group}",
        }
    return {f"{folder}/testdata.yaml": yaml_bytes(keys) for folder, keys in settings.items()}


def _worth(points: float) -> dict[str, object]:
    return {
        "on_reject": "break",
        "accept_score": points,
        "range": f"0 {points}",
        "grader_flags": "first_error min",
    }


FORMAT = JudgeFormat(
    lay_out_verifiably,
    has_one_limit=True,
    derives_time_limit=True,
    cpp_standard=common.CPP_23,
    name_pattern="[a-z0-9]+",
)
