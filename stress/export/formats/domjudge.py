"""A legacy package as DOMjudge imports it: pass or fail, with its time limit written out."""

from dataclasses import replace

from stress.export.contents import Contents, JudgeFormat, Layout
from stress.export.formats import kattis


def lay_out(contents: Contents) -> Layout:
    layout = kattis.lay_out(_without_subtasks(contents))
    notice = "DOMjudge only passes or fails, so the subtasks' tests are one group with no points."
    return replace(
        layout,
        files={**layout.files, ".timelimit": f"{contents.seconds}\n".encode()},
        notices=(*layout.notices, *([notice] if contents.assignment.problem.subtasks else [])),
    )


def _without_subtasks(contents: Contents) -> Contents:
    assignment = contents.assignment
    return replace(
        contents,
        assignment=replace(assignment, problem=replace(assignment.problem, subtasks=())),
        tests=tuple(replace(test, subtask="") for test in contents.tests),
        submissions=tuple(replace(one, earns_points=False) for one in contents.submissions),
    )


FORMAT = JudgeFormat(lay_out, has_one_limit=True)
