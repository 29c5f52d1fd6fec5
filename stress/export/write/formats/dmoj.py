"""A DMOJ problem folder: init.yml and the tests that it lists."""

from stress.export.write.contents import Contents, JudgeFormat, Layout
from stress.export.write.formats import common, plain
from stress.export.write.standalone.checkers import dmoj_checker
from stress.export.write.standalone.interactors import dmoj_grader
from stress.export.write.standalone.validators import input_validators
from stress.export.write.statement import images_of, markdown_statement


def lay_out(contents: Contents) -> Layout:
    problem, limits = contents.assignment.problem, contents.assignment.limits
    if problem.passes > 1:
        raise common.no_passes("DMOJ")
    paths = plain.lay_out(contents).test_paths
    key, carry = ("custom_judge", dmoj_grader) if problem.interactor else ("checker", dmoj_checker)
    checker_files, checker = carry(contents.assignment, contents.toolchain)
    settings = {
        key: checker,
        "output_limit_length": limits.output_bytes,
        "test_cases": _batches(contents, paths),
    }
    files = {
        "init.yml": common.yaml_bytes(settings),
        "statement.md": markdown_statement(problem).encode(),
        **common.inside("validator", input_validators(problem, common.group_names(problem))),
        **checker_files,
    }
    notices = [
        f"DMOJ keeps limits outside init.yml: set {limits.seconds:g} s "
        f"and {limits.megabytes} MB on the site."
    ]
    if images := [address for address in images_of(problem) if "://" not in address]:
        notices.append(f"Upload the statement's images to the site: {', '.join(images)}.")
    folders = common.folders_by(contents, lambda one: common.verdict_folder(one, "rejected"))
    return Layout(files, paths, folders, tuple(notices))


def _batches(contents: Contents, paths: tuple[tuple[str, str], ...]) -> list[dict[str, object]]:
    """A batch gives all of its points or none.

    One that is worth nothing comes last, as a failure there stops the judging.
    """
    return [
        {
            "points": group.points,
            **({"dependencies": group.needs} if group.needs else {}),
            "batched": [{"in": paths[at][0], "out": paths[at][1]} for at in group.places],
        }
        for group in common.scored_groups(contents, has_dependencies=True)
    ]


FORMAT = JudgeFormat(lay_out, macros=("ONLINE_JUDGE",))
