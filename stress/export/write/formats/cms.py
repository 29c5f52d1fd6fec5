"""A task for CMS's italy_yaml loader."""

from stress.export.write.contents import Contents, JudgeFormat, Layout
from stress.export.write.formats import common
from stress.export.write.programs import portable_name
from stress.export.write.standalone.cpp_checkers import TEMPLATES, cpp_checker, refuse_dialogue
from stress.export.write.statement import markdown_statement, title_of

#: The checker's own `main` is renamed in its object file, so that its source stays as it is.
_MAKEFILE = b"""checker: original.cpp for_cms.cpp
\t$(CXX) -O2 -c original.cpp
\tobjcopy --redefine-sym main=_Z12checker_mainiPPc original.o
\t$(CXX) -O2 -static original.o for_cms.cpp -o checker
"""


def lay_out(contents: Contents) -> Layout:
    refuse_dialogue(contents, "CMS")
    problem, limits = contents.assignment.problem, contents.assignment.limits
    tests = list(enumerate(contents.tests))
    task = {
        "name": portable_name(problem.name, "task"),
        "title": title_of(problem),
        "primary_language": "en",
        "time_limit": limits.seconds,
        "memory_limit": limits.megabytes,
        "infile": "",
        "outfile": "",
        "token_mode": "disabled",
        "score_mode": "max_subtask",
        "n_input": len(tests),
        "public_testcases": ",".join(str(at) for at, test in tests if test.is_sample),
        "score_type": "GroupMin",
        "score_type_parameters": [
            # The loader names each test by its number in three digits.
            [group.points, "({})$".format("|".join(f"{at:03}" for at in group.places))]
            for group in common.scored_groups(contents)
        ],
    }
    checker = {
        "Makefile": _MAKEFILE,
        "for_cms.cpp": (TEMPLATES / "cms_checker.cpp").read_bytes(),
        **cpp_checker(contents, "CMS", "original.cpp"),
    }
    files = {
        "task.yaml": common.yaml_bytes(task),
        "statement/statement.md": markdown_statement(problem).encode(),
        **common.inside("check", checker),
    }
    paths = tuple((f"input/input{at}.txt", f"output/output{at}.txt") for at, _ in tests)
    notice = (
        "Before CMS imports it, run make in check/, or CMS will compare lines instead, "
        "and add statement/statement.pdf."
    )
    return Layout(files, paths, {}, (notice,))


FORMAT = JudgeFormat(lay_out, has_submissions=False)
