import sys

import pytest

from stress.compare import load_checker
from stress.compare.function import FunctionChecker
from stress.errors import BrokenProgram, StressError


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


def test_a_checker_imports_its_own_neighbours_and_leaves_ours_alone(tmp_path):
    import reference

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
