"""Luogu's test data: a flat zip of the tests, config.yml and checker.cpp, and nothing else."""

from stress.export.write.contents import Contents, Files, JudgeFormat, Layout
from stress.export.write.formats import common, plain
from stress.export.write.standalone.cpp_checkers import CPP_14, cpp_checker, refuse_dialogue
from stress.limits import MEGABYTE

MOST_MEGABYTES = 100


def lay_out(contents: Contents) -> Layout:
    refuse_dialogue(contents, "Luogu")
    limits, paths = contents.assignment.limits, plain.lay_out(contents).test_paths
    bounds = {"timeLimit": round(limits.seconds * 1000), "memoryLimit": limits.megabytes * 1024}
    config: dict[str, object] = {}
    copies: Files = {}
    for number, group in enumerate(common.scored_groups(contents)):
        for at in group.places:
            name, test = paths[at][0], contents.tests[at]
            if name in config:  # A file belongs to one subtask, so each other gets a copy.
                stem = len(paths) + len(copies) // 2 + 1
                copies |= {(name := f"{stem}.in"): test.input, f"{stem}.out": test.answer}
            config[name] = {**bounds, "score": group.points, "subtaskId": number}
    checker = cpp_checker(contents, "Luogu", "checker.cpp", CPP_14)["checker.cpp"]
    notices = ["On Luogu, add the tag Special Judge, and score each subtask by its minimum."]
    size = sum(len(test.input) + len(test.answer) for test in contents.tests)
    size += sum(map(len, copies.values()))
    if size > MOST_MEGABYTES * MEGABYTE:
        notices.append(f"Luogu takes at most {MOST_MEGABYTES} MB of tests: lower --max-tests.")
    files = {"config.yml": common.yaml_bytes(config), "checker.cpp": checker, **copies}
    return Layout(files, paths, {}, tuple(notices))


FORMAT = JudgeFormat(lay_out, has_submissions=False, has_manifest=False)
