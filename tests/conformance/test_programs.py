"""Each file in programs/ should add two numbers, and its first line gives its verdict.

A comment marks each line that must be named: "rejected", "crashes here" or "fails here".
"""

import re
from pathlib import Path

import pytest

from stress.limits import MEGABYTE, Limits
from stress.run import CompileError, Request, Runner, build, load_toolchain
from stress.run.adapt import Example, adapt

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*/*.*"))
NEEDS = {".cpp": ("g++",), ".java": ("javac",), ".py": ()}
NEEDS |= {".kt": ("kotlinc", "javac"), ".cs": ("mcs",), ".go": ("go",)}
# The longest comes first, so that anything left of it shows. The last has no final newline.
CASES = {b"1000 2000\n": b"3000", b"1 2\n": b"3", b"4 5": b"9"}
QUICK_WHEN_COMPILED = {
    "endless_loop",
    "children_outlive_it",
    "static_initializer_reads_input",
    "bare_freopen",
    "statics_start_fresh",
    "system_exit_skips_finally",
    "korean_class_in_a_package",
}
WAITING = {"sleeps", "stops_itself"}


def parameter(path):
    marks = [pytest.mark.needs(*NEEDS[path.suffix])]
    is_quick = path.suffix in (".cpp", ".java") and path.stem in QUICK_WHEN_COMPILED
    if path.stem in WAITING or not (path.suffix == ".py" or is_quick):
        marks.append(pytest.mark.slow)
    return pytest.param(path, marks=marks, id=f"{path.parent.name}/{path.stem}")


def marked_lines(text, mark):
    return [number for number, line in enumerate(text.split("\n"), 1) if line.endswith(mark)]


def verdicts(outcomes):
    return [
        outcome.failure or ("AC" if outcome.stdout.split() == [answer] else "WA")
        for outcome, answer in zip(outcomes, CASES.values(), strict=False)
    ]


def as_in_a_search(runner, request, limits):
    """A wrong answer in a shared process is compared with a fresh run, and then run again."""
    (outcome,) = runner.run_checked([request], limits)
    if outcome.failure or outcome.stdout.split() == [CASES[request.input]]:
        return outcome
    runner.run_fresh(request, limits)
    return runner.run(request, limits)


def test_the_suite_has_at_least_eighty_programs():
    assert len(PROGRAMS) >= 80


@pytest.mark.parametrize("path", [parameter(path) for path in PROGRAMS])
def test_a_program_gets_its_verdict_however_it_is_run(path, tmp_path, survivors, sandbox=None):
    text = path.read_text("utf-8")
    expected = re.search(r"expect: (\w+)", text)[1]
    if expected == "CE":
        (line,) = marked_lines(text, "fails here")
        with pytest.raises(CompileError, match=rf"{re.escape(str(path))}[:(]{line}\b"):
            build(path, load_toolchain(tmp_path, (), sandbox))
        return
    toolchain = load_toolchain(tmp_path, (), sandbox)
    limits = Limits(0.1 if expected == "TLE" else 10, 64, output_bytes=MEGABYTE)
    examples = [Example(text, (), lambda out, a=a: out.split() == [a]) for text, a in CASES.items()]
    program = adapt(build(path, toolchain), examples, limits, toolchain)
    rejected = [int(re.match(r"line (\d+): ", why)[1]) for why in program.rejections]
    assert sorted(rejected) == marked_lines(text, "rejected")

    inputs = list(CASES)[: 2 if expected in ("TLE", "MLE", "OLE") else 3]
    with Runner(program) as warm, Runner(program, warm=False) as cold:
        warm_outcomes, cold_outcomes = warm.run_many(inputs, limits), cold.run_many(inputs, limits)
        assert warm.is_warm == ("goes cold" not in text)

    with Runner(program, reruns=True) as shared:
        if shared.shares_a_process:
            runs = [as_in_a_search(shared, Request(each), limits) for each in inputs]
            assert verdicts(runs) == verdicts(cold_outcomes)

    assert verdicts(warm_outcomes) == verdicts(cold_outcomes)
    assert set(verdicts(cold_outcomes)) - {"AC"} == {expected} - {"AC"}
    if expected in ("AC", "WA", "RE"):
        endings = [[(o.stdout, o.exit_code) for o in run] for run in (warm_outcomes, cold_outcomes)]
        assert endings[0] == endings[1]
    for line in marked_lines(text, "crashes here"):
        assert {outcome.source_line for outcome in warm_outcomes + cold_outcomes} == {line}
    assert survivors() == []
    assert list(survivors.scratch.iterdir()) == []


@pytest.mark.slow
@pytest.mark.needs("g++", "javac")
@pytest.mark.parametrize(
    "name",
    [
        "cpp/globals_named_like_system_calls.cpp",
        "cpp/writes_a_file.cpp",
        "cpp/endless_loop.cpp",
        "java/closes_its_streams.java",
        "java/redirects_both_streams.java",
        "python/plain.py",
        "python/redirects_both_streams.py",
    ],
)
def test_the_warm_runners_need_only_posix(name, tmp_path, survivors, monkeypatch):
    monkeypatch.setattr("stress.run.platform.system.IS_LINUX", False)
    monkeypatch.setenv("STRESS_CACHE", str(tmp_path.parent / "posix-cache"))
    path = Path(__file__).with_name("programs") / name
    test_a_program_gets_its_verdict_however_it_is_run(path, tmp_path, survivors, False)
