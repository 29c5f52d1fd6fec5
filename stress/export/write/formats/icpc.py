"""The 2025-09 problem package format, which BAPCtools reads."""

from stress.export.write.contents import Contents, JudgeFormat, Layout, Submission
from stress.export.write.formats import common
from stress.export.write.formats.common import inside, yaml_bytes
from stress.export.write.standalone.interactors import output_validator
from stress.export.write.standalone.validators import answer_validator, input_validators
from stress.export.write.statement import latex_statement


def lay_out(contents: Contents) -> Layout:
    problem = contents.assignment.problem
    groups = common.group_names(problem)
    checker, flags = output_validator(contents.assignment, contents.toolchain)
    kinds = ["scoring" if groups else "pass-fail", *common.dialogue_kinds(problem)]
    limits = {**common.space_limits(contents), **common.pass_limit(problem)}
    settings = {
        "problem_format_version": "2025-09",
        "type": kinds[0] if len(kinds) == 1 else kinds,
        **common.identity(contents),
        "limits": {"time_limit": float(contents.seconds), **limits},
    }
    statement = latex_statement(problem)
    files = {
        "problem.yaml": yaml_bytes(settings),
        "statement/problem.en.tex": statement.text.encode(),
        **inside("statement", statement.figures),
        **inside("input_validators", input_validators(problem, groups)),
        **inside("answer_validators/agreed", answer_validator(contents.tests)),
        **inside("output_validator", checker),
        **common.interactions(contents, ".in.download", ".ans.download"),
        **common.linked_tests(contents, has_dependencies=True),
    }
    for folder, keys in _test_groups(contents, flags).items():
        files[f"{folder}/test_group.yaml"] = yaml_bytes(keys)
    notices = statement.notices
    if groups:
        notices += ("BAPCtools does not read scoring problems, which subtasks make this one.",)
    folders = common.folders_by(contents, _folder)
    return Layout(files, common.data_paths(contents), folders, notices)


def _folder(submission: Submission) -> str:
    return common.verdict_folder(submission, otherwise="rejected")


def _test_groups(contents: Contents, flags: list[str]) -> dict[str, dict[str, object]]:
    problem = contents.assignment.problem
    # The specification reads the flags from a test's own group, and no group inherits them.
    # BAPCtools also tries the checker on cases of its own, for which it reads them from data/.
    settings: dict[str, dict[str, object]] = {
        folder: {"output_validator_args": flags}
        for folder in ("data", "data/sample", "data/secret")
    }
    groups = common.group_names(problem)
    if groups:
        settings["data/secret"]["max_score"] = sum(one.points for one in problem.subtasks)
    for subtask in problem.subtasks:
        settings[f"data/secret/{groups[subtask.name]}"] = {
            "max_score": subtask.points,
            "score_aggregation": "pass-fail",
            "input_validator_args": ["--group", groups[subtask.name]],
            "output_validator_args": flags,
        }
    folders = [f"secret/{folder}" for folder in groups.values()]
    for folder, group in zip(folders, common.scored_groups(contents, True), strict=False):
        if group.needs:
            settings[f"data/{folder}"]["require_pass"] = [folders[at - 1] for at in group.needs]
    return settings


FORMAT = JudgeFormat(
    lay_out, has_one_limit=True, has_flat_programs=True, cpp_standard=common.CPP_23
)
