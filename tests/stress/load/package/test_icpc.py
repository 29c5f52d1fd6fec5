import re
import shutil
from types import SimpleNamespace

import pytest

from stress.api import commands
from stress.api.options import ReplayOptions, RunOptions
from stress.errors import StressError
from stress.inputs import SMALL_BYTES
from stress.load.package.opening import load_package
from stress.load.package.ready import prepare
from stress.progress import Progress
from stress.run import load_toolchain

NEW = "problem_format_version: 2025-09\n"


class Notices(Progress):
    def __init__(self):
        self.said = ""

    def notice(self, text):
        self.said += text


@pytest.mark.slow
def test_replay_gives_each_submission_the_verdict_of_its_folder(package, report):
    package(NEW + "limits: {time_limit: 5}", {"submissions/run_time_error/c.py": "1 / 0"})
    found = report("replay", "double", exit=1)
    assert [result["verdict"] for result in found["results"]] == ["AC", "WA", "RE"]
    assert found["notices"] == ["Every submission that was run gets its expected verdict."]


@pytest.mark.slow
def test_replay_names_what_it_skips_and_what_strays_from_its_folder(package, cli):
    files = {
        "submissions/accepted/0.py": "#!/usr/bin/env python2\nprint 2 * input(), 'Twice'",
        "submissions/accepted/1.hs": "main = undefined",
        "submissions/run_time_error/c.py": "print(0)",
        "submissions/rejected/d.py": "1 / 0",
        "submissions/slow_accepted/e.py": "",
    }
    package("", {**files, ".timelimit": "5"})
    notes = cli("replay", "double").stderr
    for skipped in ("0.py", "1.hs", "submissions/slow_accepted"):
        assert f"{skipped} was skipped" in notes
    assert "c.py is filed as RE, but gets WA." in notes
    assert notes.count("but gets") == 1


def test_tests_behind_a_linked_folder_count(package, report, write):
    folder = package("", {".timelimit": "5"})
    (folder / "data/secret/big").rename(folder / "shared")
    (folder / "data/secret/big").symlink_to("../../shared")
    (folder / "shared/loop").symlink_to("../data")
    assert report("replay", "double", exit=1)["cases"] == 2


@pytest.mark.slow
@pytest.mark.needs("g++", "javac")
def test_submissions_are_built_as_these_judges_build_them(package, report):
    files = {
        "submissions/accepted/new.cpp": """
            #include <iostream>
            int twice(auto n) requires (sizeof n > 1) { return 2 * n; }
            int main() { int n; std::cin >> n; std::cout << twice(n) << " Twice"; }
        """,
        "submissions/accepted/Twice.java": """
            public class Twice {
                public static void main(String[] arguments) {
                    System.out.println(2 * new java.util.Scanner(System.in).nextInt() + " Twice");
                }
            }
        """,
    }
    package("", {**files, ".timelimit": "5"})
    *accepted, _ = report("replay", "double", exit=1)["results"]
    assert [(each["verdict"], each["warnings"]) for each in accepted] == [("AC", [])] * 3


@pytest.mark.slow
def test_shrink_keeps_to_the_packages_validator(package, report, write):
    files = {
        "input_validators/v.py": "import sys\nif int(input()) >= int(sys.argv[1]): sys.exit(42)",
        "data/sample/testdata.yaml": "input_validator_flags: 100",
        "data/secret/testdata.yaml": "input_validator_flags: 30",
        "submissions/accepted/0.py": "print 'does not build'",
    }
    package("", {**files, ".timelimit": "5"})
    wrong = "double/submissions/wrong_answer/b.py"
    (result,) = report("shrink", "double", wrong, "--input", write("in", "70\n"), exit=1)["results"]
    assert result["input"] == "30\n"


def test_a_legacy_package_gives_its_limits_checker_and_flags(package):
    settings = "validation: custom\nvalidator_flags: a b\nlimits: {memory: 300, output: 1}"
    files = {"output_validators/check/check.cpp": "", ".timelimit": "\ufeff2.5\r\n"}
    folder = package(settings, files)
    loaded = load_package(folder)
    assert loaded.problem.checker == f"kattis:{folder}/output_validators/check"
    assert loaded.checker_arguments == ("a", "b")
    assert (loaded.limits.seconds, loaded.limits.megabytes) == (2.5, 300)
    assert loaded.limits.time_is_final


def test_a_new_package_reads_its_flags_from_the_test_groups(package):
    groups = {
        f"data/{group}/test_group.yaml": "output_validator_args: [float_tolerance, '1e-6']"
        for group in ("sample", "secret")
    }
    loaded = load_package(package(NEW + "name: {de: Doppelt, en: Double}", groups))
    assert (loaded.problem.title, loaded.problem.checker) == ("Double", "kattis")
    assert loaded.checker_arguments == ("float_tolerance", "1e-6")


def test_a_missing_time_limit_follows_from_the_slowest_accepted_run(package, tmp_path):
    slow = "import time\nwhile time.process_time() < 0.2: pass\nprint(2 * int(input()), 'Twice')"
    files = {"submissions/accepted/slow.py": slow, "input_validators/format.viva": "<n>"}
    loaded, notices = load_package(package("limits: {time_multiplier: 100}", files)), Notices()
    limits = prepare(loaded, load_toolchain(tmp_path), notices).limits
    assert limits.time_is_final
    assert limits.seconds >= 20
    assert "format.viva was skipped" in notices.said


@pytest.mark.parametrize(
    ("settings", "files", "message"),
    [
        ("validation: custom interactive", {}, "no output validator"),
        (NEW + "type: [pass-fail, multi-pass]", {}, "multi-pass, but has no output validator"),
        (NEW + "type: submit-answer", {}, "a submit-answer problem"),
        ("problem_format_version: 2031-01", {}, "version 2031-01"),
        ("", {"include/cpp/grader.cpp": ""}, "include/"),
        (NEW, {"data/secret/test_group.yaml": "args: [x]"}, "command-line arguments"),
        ("", {"data/secret/testdata.yaml": "output_validator_flags: x"}, "one test group"),
        (NEW + "constants: {most: 9}", {"input_validators/v.py": "{{most}}"}, "constant most"),
        ("validation: custom", {}, "no output validator"),
        ("limits: {memory: lots}", {}, "memory in problem.yaml must be a number"),
        ("limits: 3", {}, "limits in problem.yaml must hold keys"),
        ("name: [", {}, "not valid YAML"),
    ],
)
def test_what_cannot_be_judged_is_refused_by_name(package, settings, files, message):
    with pytest.raises(StressError, match=message):
        load_package(package(settings, files))


def test_a_legacy_map_gives_its_flags_to_the_validator_that_it_names(package):
    flags = "input_validator_flags: {name: v, flags: --most 9}\n"
    flags += "output_validator_flags: {name: check, flags: case_sensitive}"
    files = {"input_validators/v.py": "", "input_validators/w.py": "", "data/testdata.yaml": flags}
    loaded = load_package(package("", files))
    assert [each.arguments for each in loaded.validators] == [("--most", "9"), ()]
    assert loaded.checker_arguments == ("case_sensitive",)


@pytest.mark.parametrize(("version", "flags"), [("2025-09", ()), ("2023-07-draft", ("x",))])
def test_a_new_group_inherits_nothing(package, version, flags):
    files = {
        "data/test_group.yaml": "output_validator_args: [x]",
        "data/sample/test_group.yaml": "full_feedback: true",
        "data/secret/test_group.yaml": "output_validator_args: [x]",
        "data/secret/big/test_group.yaml": "max_score: 100",
    }
    loaded = load_package(package(f"problem_format_version: {version}", files))
    assert loaded.checker_arguments == flags


@pytest.mark.parametrize("folder", ["wrong_answer", "run_time_error"])
def test_a_new_time_limit_also_follows_from_those_that_must_not_time_out(package, tmp_path, folder):
    slow = "import time\nwhile time.process_time() < 0.5: pass\n"
    slow += "1 / 0" * (folder == "run_time_error")
    settings = NEW + "limits: {time_multipliers: {ac_to_time_limit: 100}}"
    loaded = load_package(package(settings, {f"submissions/{folder}/slow.py": slow}))
    assert prepare(loaded, load_toolchain(tmp_path), Notices()).limits.seconds >= 50


def test_a_validator_whose_build_creates_run_is_built_by_that_script(package, report):
    files = {
        "output_validator/build": "#!/bin/sh\nsed s/CODE/42/ check.py > run && chmod +x run\n",
        "output_validator/check.py": "#!/bin/sh\ngrep -qi twice && exit CODE\nexit 43\n",
    }
    package(NEW + "limits: {time_limit: 5}", files)
    found = report("replay", "double", "double/submissions/wrong_answer/b.py", exit=0)
    assert found["results"][0]["verdict"] == "AC"


@pytest.mark.parametrize(
    ("settings", "is_live", "passes"),
    [
        ("validation: custom interactive", True, 1),
        ("validation: custom multi-pass", False, 2),
        (NEW + "type: [interactive, multi-pass]\nlimits: {validation_passes: 3}", True, 3),
    ],
)
def test_the_output_validator_holds_the_dialogue(package, settings, is_live, passes):
    folder = package(settings, {"output_validators/v.py": ""})
    problem, validator = load_package(folder).problem, f"kattis:{folder}/output_validators/v.py"
    assert (problem.interactor if is_live else problem.checker) == validator
    assert (problem.interactor is not None, problem.passes) == (is_live, passes)


@pytest.mark.slow
def test_an_interactive_package_is_timed_and_judged_by_its_dialogues(package, report):
    interactor = """
        import sys
        n = int(open(sys.argv[1]).read()) + 1000
        print(n, flush=True)
        sys.exit(42 if sys.stdin.readline().split()[0] == str(2 * n) else 43)
    """
    package(NEW + "type: interactive", {"output_validator/v.py": interactor})
    found = report("replay", "double", "--as-filed", exit=0)
    assert [result["verdict"] for result in found["results"]] == ["AC", "WA"]
    assert re.search(r"s of [ab]\.py", found["notices"][0])


@pytest.mark.slow
def test_a_tle_on_cpython_is_unsure_under_a_limit_for_pypy(package, report, write):
    package("limits: {time_limit: 0.2}", {"data/secret/big/1.in": "1\n"})
    replay = (
        "replay",
        "double",
        write("a.py", "while True: pass"),
        "--set",
        "python.extensions=.py",
    )
    (result,) = report(*replay, exit=3)["results"]
    assert result["suspected"] == "TLE" and "PyPy" in result["question"]
    report(*replay, "--time-limit", 0.2, exit=1)


@pytest.mark.slow
@pytest.mark.needs("pypy3")
@pytest.mark.parametrize(("usual", "suspected"), [(2, "TLE"), (0.02, None)])
def test_a_limit_that_could_not_be_measured_is_a_guess_unless_it_is_far_above_the_usual_one(
    package, tmp_path, monkeypatch, usual, suspected
):
    monkeypatch.setattr("stress.search.grounds.Limits", SimpleNamespace(seconds=usual))
    monkeypatch.setattr("stress.load.package.icpc.FALLBACK_SECONDS", 0.2)
    busy = "import time\nwhile time.process_time() < 0.5: pass\nprint(2, 'Twice')"
    folder = package("", {"data/sample/1.in": "1\n" * SMALL_BYTES, "a.pypy": busy})
    shutil.rmtree(folder / "data/secret")
    run = RunOptions(jobs=1, store=tmp_path)
    report = commands.replay(
        commands.Call([str(folder), str(folder / "a.pypy")], run=run), ReplayOptions()
    )
    (result,) = commands.as_json(report)["results"]
    assert result["suspected"] == suspected
    assert "limit?" in result["question"] if suspected else result["verdict"] == "TLE"
