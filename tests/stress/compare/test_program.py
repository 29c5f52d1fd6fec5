from pathlib import Path

import pytest

from stress.compare import load_checker
from stress.errors import BrokenProgram
from stress.run import load_toolchain

PROGRAMS = Path(__file__).parent / "programs"
TESTLIB = f"testlib:{PROGRAMS}/testlib_sum.py"
KATTIS = f"kattis:{PROGRAMS}/kattis_sum.c"


def load(spec, *arguments):
    return load_checker(spec, load_toolchain(PROGRAMS), arguments)


def test_a_testlib_checker_accepts_and_rejects():
    checker = load(TESTLIB)
    assert checker.check(b"5", b"1 4", b"2 3") is None
    assert checker.check(b"5", b"1 1", b"2 3") == "wrong answer another sum"
    assert checker.check(b"5", b"5", b"2 3") == "the checker rejected the output"


def test_a_failure_of_the_jury_is_no_verdict():
    with pytest.raises(BrokenProgram, match=r"exited with 3.*the answer is wrong") as caught:
        load(TESTLIB).check(b"5", b"1 4", b"2 2")
    assert caught.value.input == b"5"


def test_an_uncaught_exception_is_no_wrong_answer_though_it_exits_with_1():
    with pytest.raises(BrokenProgram, match=r"testlib_sum.py crashed.*ValueError"):
        load(TESTLIB).check(b"5", b"a b", b"2 3")


@pytest.mark.needs("gcc")
def test_a_kattis_checker_accepts_and_rejects():
    checker = load(KATTIS)
    assert checker.check(b"5", b"1 4", b"2 3") is None
    assert checker.check(b"5", b"\xff", b"2 3") == "the sum is not 5"


@pytest.mark.needs("gcc")
def test_a_kattis_checker_that_exits_with_0_has_failed():
    with pytest.raises(BrokenProgram, match="exited with 0, where 42 accepts"):
        load(KATTIS, "0").check(b"5", b"1 4", b"2 3")


@pytest.mark.needs("gcc")
def test_a_checker_killed_by_a_signal_has_failed():
    with pytest.raises(BrokenProgram, match="crashed"):
        load(KATTIS).check(b"", b"1 4", b"2 3")


def test_a_checker_that_does_not_build_is_blamed(tmp_path):
    (tmp_path / "check.py").write_text("def (")
    with pytest.raises(BrokenProgram, match=r"the checker check.py did not build"):
        load(f"testlib:{tmp_path}/check.py")
