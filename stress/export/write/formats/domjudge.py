"""A legacy package as DOMjudge imports it: pass or fail, with its time limit written out."""

import json
from dataclasses import replace

from stress.export.write.contents import Contents, Files, JudgeFormat, Layout
from stress.export.write.formats import common, kattis
from stress.export.write.statement import html_statement
from stress.export.write.submissions import file_submissions


def lay_out(contents: Contents) -> Layout:
    problem = contents.assignment.problem
    if problem.interactor and problem.passes > 1:
        raise common.no_passes("With an interactor, DOMjudge's legacy format")
    layout = kattis.lay_out(_without_subtasks(contents))
    notice = "DOMjudge only passes or fails, so the subtasks' tests are one group with no points."
    files = {
        ".timelimit": f"{contents.seconds}\n".encode(),
        # DOMjudge does not typeset LaTeX.
        "problem_statement/problem.html": html_statement(problem, contents.tests).encode(),
        **_entry_points(file_submissions(contents.submissions, layout.folders)),
    }
    notices = (*layout.notices, *([notice] if problem.subtasks else []))
    return replace(layout, files=layout.files | files, notices=notices)


def _entry_points(submissions: Files) -> Files:
    """Unless it is told otherwise, DOMjudge starts whichever file of a folder comes first."""
    entries = {
        path.removesuffix(name): {"entry_point": name}
        for name in ("__main__.py", "main.py", "main.js", "main.rs")
        for path in submissions
        if path.split("/")[3:] == [name]
    }
    return {"submissions.json": json.dumps(entries, indent=2).encode() + b"\n"} if entries else {}


def _without_subtasks(contents: Contents) -> Contents:
    assignment = contents.assignment
    return replace(
        contents,
        assignment=replace(
            assignment, problem=replace(assignment.problem, subtasks=(), partial={})
        ),
        tests=tuple(replace(test, subtask="", counts_in=()) for test in contents.tests),
        submissions=tuple(replace(one, earns_points=False) for one in contents.submissions),
    )


# DOMjudge names no standard, and this is the default of g++ 11 to 15.
FORMAT = JudgeFormat(lay_out, has_one_limit=True, has_flat_programs=True, cpp_standard="gnu++17")
