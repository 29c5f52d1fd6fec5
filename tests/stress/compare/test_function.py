import functools
import sys
import threading
import time

import pytest

from stress.compare import load_checker
from stress.compare.function import FunctionChecker
from stress.errors import BrokenProgram, StressError
from stress.load.problem_file import load_problem_file


def from_source(folder, source):
    (folder / "check.py").write_text(source)
    return load_checker(f"{folder}/check.py:check", None)


def test_a_function_gets_the_input_the_output_and_the_answer_as_text():
    checker = load_checker(lambda *texts: texts == ("in", "\ufffd\n", "answer"), None)
    assert checker.check(b"in", b"\xff\r\n", b"answer") is None
    assert checker.check(b"in", b"other", b"answer") == "the checker rejected the output"


def test_a_returned_reason_becomes_one_short_printable_line():
    reason = load_checker(lambda *_: "too\nfew\x1b" + "!" * 999, None).check(b"", b"", b"")
    assert reason.startswith(r"too few\x1b!")
    assert len(reason) < 220


@pytest.mark.parametrize("result", [None, 0, 1, "", [True]])
def test_any_other_result_is_the_checkers_failure(result):
    with pytest.raises(BrokenProgram, match="must return True, False or a reason"):
        load_checker(lambda *_: result, None).check(b"", b"", b"")


@pytest.mark.parametrize("statement", ["int(output)", "raise SystemExit(1)"])
def test_an_exception_blames_the_checkers_line_and_keeps_the_input(tmp_path, statement):
    checker = from_source(tmp_path, f"def check(input, output, answer):\n    {statement}\n")
    with pytest.raises(BrokenProgram, match=r"on the output 'x'.*check.py, line 2") as caught:
        checker.check(b"the input", b"x", b"1")
    assert caught.value.input == b"the input"


def test_a_checker_that_runs_on_is_stopped():
    def slow(*_):
        return all(number >= 0 for number in range(10**8))

    with pytest.raises(BrokenProgram, match="still running"):
        FunctionChecker(slow, seconds=0.02).check(b"", b"", b"")


def test_what_a_checker_prints_stays_out_of_standard_output(tmp_path, capsys):
    from_source(tmp_path, "print(1)\ndef check(*_): print(2); return True").check(b"", b"", b"")
    assert capsys.readouterr() == ("", "1\n2\n")


@pytest.mark.parametrize(
    ("source", "message"),
    [("def check(:", "SyntaxError"), ("import absent", "line 1"), ("x = 1", "no function named")],
)
def test_a_file_that_gives_no_checker_is_explained(tmp_path, source, message):
    with pytest.raises(StressError, match=message):
        from_source(tmp_path, source)


def test_a_missing_file_is_explained(tmp_path):
    with pytest.raises(StressError, match="cannot read the checker"):
        load_checker(f"{tmp_path}/absent.py:check", None)


def test_a_checker_imports_its_own_neighbours_and_leaves_others_alone(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "reference", reference := type(sys)("reference"))
    (tmp_path / "reference.py").write_text("WORD = 'own'")
    (tmp_path / "generators").mkdir()
    (tmp_path / "generators" / "late.py").write_text("WORD = 'files'")
    path = list(sys.path)
    checker = from_source(
        tmp_path,
        "import reference\n"
        "def check(*_):\n"
        "    from generators import late\n"
        "    return reference.WORD + ' ' + late.WORD\n",
    )
    assert checker.check(b"", b"", b"") == "own files"
    assert sys.modules["reference"] is reference
    assert "generators.late" not in sys.modules
    assert sys.path == path


@pytest.mark.parametrize("answer", [None, b"unused"])
@pytest.mark.parametrize("decorate", [lambda function: function, functools.cache])
def test_a_function_of_two_parameters_always_judges(answer, decorate):
    checker = load_checker(decorate(lambda input, output: input == output), None)
    assert (checker.judges_without_answer, checker.needs_answer) == (True, False)
    assert checker.check(b"1", b"1", answer) is None
    assert checker.check(b"1", b"2", answer) == "the checker rejected the output"


def test_a_function_of_three_gets_the_output_for_a_missing_answer():
    checker = load_checker(lambda input, output, answer="": f"answer [{answer}]", None)
    assert (checker.judges_without_answer, checker.needs_answer) == (True, True)
    assert checker.check(b"1", b"2", None) == "answer [2]"
    assert checker.check(b"1", b"2", b"") == "answer []"


@pytest.mark.parametrize(
    "function", [lambda output: True, lambda output, answer: True, lambda a, b, c, d: True]
)
def test_a_function_with_other_parameters_is_refused(function):
    with pytest.raises(StressError, match=r"must take \(input, output, answer\)"):
        load_checker(function, None)


def test_an_exception_in_a_problem_files_checker_names_that_file(write):
    source = """
        import json
        from stress import Format, Int, Problem
        def check(input, output):
            return json.loads(output) == 1
        PROBLEM = Problem(Format(Int("N", 1, 9)), checker=check)
    """
    checker = load_checker(load_problem_file(write("mine.py", source)).checker, None)
    with pytest.raises(BrokenProgram, match=r"JSONDecodeError.*\(mine.py, line 4\)"):
        checker.check(b"1", b"x", None)


@pytest.mark.parametrize(
    ("block", "message"),
    [
        (lambda *_: time.sleep(100), "spent waiting"),
        (lambda *_: threading.Event().wait(100), "spent waiting"),
        (lambda *_: sys.stdin.buffer.read(), "reads standard input"),
        (lambda *_: input(), "reads standard input"),
    ],
)
def test_a_checker_that_blocks_is_stopped_at_its_line(block, message):
    with pytest.raises(BrokenProgram, match=rf"{message}.*test_function.py, line"):
        FunctionChecker(block, idle_seconds=0.05).check(b"", b"", b"")
