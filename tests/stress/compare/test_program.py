import os
import tempfile
from pathlib import Path

import pytest

from stress.compare import load_checker
from stress.compare.program import ProgramChecker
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


def test_a_crash_in_a_thread_accepts_nothing_though_it_exits_with_0(write):
    path = write("check.py", "from threading import Thread; Thread(target=lambda: 1 / 0).start()")
    with pytest.raises(BrokenProgram, match=r"check.py crashed in a thread \(line 1\)"):
        load(f"testlib:{path}").check(b"5", b"a b", b"2 3")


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


@pytest.fixture
def echo(write):
    """A checker that ends as the output tells it to: with an exit code, then its words."""
    source = """
        import sys
        code, _, words = open(sys.argv[2]).read().partition(" ")
        print(words.replace("INPUT", sys.argv[1]), file=sys.stderr)
        sys.exit(int(code))
    """
    checker = load(f"testlib:{write('echo.py', source)}")
    yield checker
    checker.close()


def test_testlibs_words_are_read_as_well_as_its_exit_code(echo):
    for code, words in [
        (0, "partially correct (0) none"),
        (1, "partially correct (1) some"),
        (3, "partially correct (3) some"),
        (50, "partially correct (50) half"),
        (100, "partially correct (50) built for TESTSYS"),
        (7, "points 0.5 half"),
        (7, "points 0"),
        (7, "points 1 of a hundred"),
        (5, "wrong answer built for EJUDGE"),
        (0, "wrong answer with no code"),
    ]:
        assert echo.check(b"", f"{code} {words}".encode(), b"0 ok") == words
    assert echo.check(b"", b"0 a log\npartially correct (0)", b"0 ok") == "partially correct (0)"
    assert echo.check(b"", b"0 ok 5 points 3", b"0 ok") is None


def test_full_marks_are_those_that_the_answer_earns(echo):
    assert echo.check(b"", b"7 points 1.0", b"7 points 1.0") is None
    assert echo.check(b"", b"7 points 100", b"7 points 100") is None
    assert echo.check(b"", b"100 partially correct (100)", b"0 ok") == "partially correct (100)"
    assert echo.check(b"", b"7 points 1", b"7 points 100") == "points 1"
    assert echo.check(b"", b"7 points 0.5", b"7 points 0.5") == "points 0.5"


def test_with_no_answer_a_program_is_given_the_output_in_its_place(echo):
    checker = load(TESTLIB)
    assert (checker.judges_without_answer, checker.needs_answer) == (True, True)
    assert checker.check(b"5", b"1 4", None) is None
    assert checker.check(b"5", b"1 1", None).endswith("answer too: FAIL the answer is wrong")
    with pytest.raises(BrokenProgram, match=r"FAIL Expected integer \(input\)"):
        echo.check(b"", b"3 FAIL Expected integer (INPUT)", None)


def test_checks_share_a_server_but_a_forked_worker_has_its_own(write, tmp_path):
    source = "import os, sys; sys.exit(str(os.getppid()))"
    checker = load(f"testlib:{write('where.py', source)}")
    first = checker.check(b"", b"", b"")
    if not (child := os.fork()):
        try:
            write("child", checker.check(b"", b"", b""))
            checker.close()
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    assert checker.check(b"", b"", b"") == first
    checker.close()
    servers = {int(said) for said in (first, (tmp_path / "child").read_text())}
    assert len(servers) == 2
    assert not any(Path(f"/proc/{server}").exists() for server in servers)


def test_no_check_sees_or_leaves_files(write, tmp_path, monkeypatch):
    source = """
        import os, sys
        paths = ["here", sys.argv[1] + ".beside", sys.argv[3] + "judgemessage.txt"]
        seen = any(map(os.path.exists, paths))
        for path in paths:
            open(path, "w").close()
        sys.exit(43 if seen else 42)
    """
    checker = load(f"kattis:{write('untidy.py', source)}")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert [checker.check(b"", b"", b"") for _ in range(2)] == [None, None]
    checker.close()
    assert list(scratch.iterdir()) == []


@pytest.mark.slow
def test_a_program_that_blocks_is_given_up_and_one_that_works_is_not(write):
    def check(source):
        path = write("slow.py", f"import time\n{source}")
        checker = ProgramChecker(path, load_toolchain(PROGRAMS), (), idle_seconds=0.6)
        return checker.as_testlib(b"", b"", b"")

    with pytest.raises(BrokenProgram, match=r"slow.py was stopped after 0.6 s spent waiting"):
        check("time.sleep(100)")
    assert check("while time.process_time() < 0.4: pass") is None


@pytest.mark.slow
def test_a_python_checker_gets_the_python_that_has_its_modules(write, monkeypatch, tmp_path):
    checker = f"testlib:{write('check.py', 'import only_theirs; exit(only_theirs.WORDS)')}"
    with pytest.raises(BrokenProgram, match=r"checker .*No module named 'only_theirs'"):
        load(checker).check(b"", b"", b"")
    write("site/only_theirs.py", "WORDS = 'not a path'")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    assert load(checker).check(b"", b"", b"") == "not a path"
