from pathlib import Path

import pytest

from stress.errors import BrokenProgram, StressError
from stress.judge import KEPT_LINES, Side
from stress.judge.dialogue import Transcript

SHORT = {"time_limit": 0.2}


def said(judgement):
    return [(line.turn, line.side, line.text) for line in judgement.dialogue.lines]


def test_a_right_solution_passes_and_its_dialogue_is_kept(judged, interactor):
    judgement = judged("right.py", interactor=interactor)
    assert judgement.verdict == "AC"
    assert said(judgement)[:3] == [
        (0, "interactor", b"100"),
        (1, "solution", b"? 51"),
        (1, "interactor", b"<"),
    ]
    assert said(judgement)[-1] == (8, "solution", b"! 37")


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("print('! 1', flush=True)\nraise SystemExit(3)", "WA"),
        ("print('! 1', flush=True)\nwhile True: pass", "WA"),
        ("print('! 37', flush=True)\nraise SystemExit(3)", "RE"),
        ("raise SystemExit(3)", "RE"),
        ("pass", "WA"),
        ("while True: print('? 1')", "WA"),
        pytest.param("print('! 37', flush=True)\nwhile True: pass", "TLE", marks=pytest.mark.slow),
        pytest.param("while True: pass", "TLE", marks=pytest.mark.slow),
    ],
)
def test_verdicts_come_in_the_order_of_problemtools(judged, write, interactor, source, verdict):
    write("sol.py", source)
    assert judged("sol.py", interactor=interactor, **SHORT).verdict == verdict


def test_the_refused_turn_is_named_when_a_solution_prints_ahead(judged, write, interactor):
    write("sol.py", "print('? 1\\n? 2\\nhello\\n? 3\\n? 4')")
    judgement = judged("sol.py", interactor=interactor)
    assert judgement.dialogue.turn == 3
    assert said(judgement)[-1] == (3, "solution", b"hello")


def test_a_missing_flush_is_named(judged, write, interactor):
    write("sol.py", "import sys\nsys.stdin.readline()\nprint('? 5')\nsys.stdin.readline()")
    judgement = judged("sol.py", interactor=interactor, time_limit=60)
    assert (judgement.verdict, judgement.dialogue.turn) == ("TLE", 1)
    assert "flush" in judgement.detail


def test_an_interactor_that_does_not_flush_is_the_one_blamed(judged, write, tmp_path):
    write("lazy.py", (tmp_path / "kattis.py").read_text().replace(", flush=True", ""))
    with pytest.raises(BrokenProgram, match=r"lazy\.py seems not to flush.*'100'"):
        judged("right.py", interactor="kattis:lazy.py")


@pytest.mark.slow
def test_waiting_for_a_slow_interactor_costs_nothing(judged, write, tmp_path, interactor):
    name = next(part for part in interactor.split(":") if part.endswith(".py"))
    text = (tmp_path / name).read_text()
    write(name, "import time\n" + text.replace("(100", "(time.sleep(2) or 100"))
    assert judged("right.py", interactor=interactor, **SHORT).verdict == "AC"


@pytest.mark.parametrize(
    ("word", "source", "message"),
    [
        ("kattis:bad.py", "pass", "exited with 0, where 42 accepts"),
        ("testlib:bad.py", "raise SystemExit(3)", "exited with 3"),
        ("testlib:bad.py", "1 / 0", "crashed: .*ZeroDivisionError"),
        ("testlib:bad.py", "import threading as t; t.Thread(target=min).start()", "in a thread"),
        ("bad.py:f", "def f(solution): 1 / 0", "ZeroDivisionError"),
        ("bad.py:f", "def f(solution): pass", "returned None"),
        ("bad.py:f", "def f(): pass", "must take the solution"),
        ("bad.py:g", "def f(solution): pass", "no function named g"),
        ("bad.py", "pass", "unknown interactor"),
    ],
)
def test_an_interactors_own_failure_is_no_verdict(judged, write, word, source, message):
    write("bad.py", source)
    with pytest.raises(StressError, match=message):
        judged("right.py", interactor=word)


@pytest.mark.parametrize(
    ("printed", "complaint"),
    [
        ("7 0.5 yes a  b\r\n", None),
        ("\n7\n0.5\nyes\n\na b", None),
        ("10", "expected an integer from 1 to 9, but it printed '10'"),
        ("+7", "expected an integer, but it printed '+7'"),
        ("7 nan", "expected a number, but it printed 'nan'"),
        ("7 1 maybe", "expected 'yes' or 'no', but it printed 'maybe'"),
        ("7 1 no", "expected a line, but its output ended"),
        ("7 1 no a b\nmore", "expected no more output, but it printed 'more'"),
    ],
)
def test_a_function_reads_only_what_it_asks_for(judged, write, printed, complaint):
    write("sol.py", f"print({printed!r}, end='')")
    reads = "s.read_int(1, 9), s.read_float(), s.read_word('yes', 'no'), s.read_line()"
    write("reads.py", f"def f(s): return ({reads})[3] == 'a b'")
    assert judged("sol.py", interactor="reads.py:f").detail == (complaint or "")


def test_an_interactor_that_closes_its_output_gives_an_end_of_file(judged, write):
    write("all.py", "import os\nos.write(1, b'1 2 3')\nos.close(1)\nexit(42 + (input() != '6'))")
    write("sol.py", "import sys\nprint(sum(map(int, sys.stdin.read().split())))")
    assert judged("sol.py", interactor="kattis:all.py").verdict == "AC"


@pytest.mark.slow
def test_a_flood_is_not_followed_to_its_end_by_an_interactor_with_no_budget(judged, write):
    write("patient.py", "import sys, time\nfor _ in sys.stdin: time.sleep(0.001)\nexit(43)")
    write("sol.py", "while True: print('?', flush=True)")
    assert judged("sol.py", interactor="kattis:patient.py", **SHORT).verdict == "TLE"


def test_the_checker_judges_what_a_testlib_interactor_wrote(judged, write):
    copies = "import sys\nprint(5, flush=True)\nopen(sys.argv[2], 'w').write(input())"
    write("copies.py", copies)
    write("double.py", "print(2 * int(input()))")
    write("square.py", "print(int(input()) ** 2)")
    flags = {"interactor": "testlib:copies.py", "ref": [Path("double.py")]}
    assert judged("double.py", **flags).verdict == "AC"
    assert "expected '10', got '25'" in judged("square.py", **flags).detail


PASSES = {
    "function": """
        def f(solution, input):
            solution.send("encode", input.strip())
            code = solution.read_word()
            solution.restart()
            solution.send("decode", code)
            return solution.read_int() == int(input) or "it forgot"
    """,
    "program": """
        import sys
        from pathlib import Path
        text, kept = Path(sys.argv[1]).read_text(), Path(sys.argv[3], "secret")
        print(text if kept.exists() else f"encode {text}", end="", flush=True)
        reply = input()
        if kept.exists():
            sys.exit(42 if reply == kept.read_text().split()[-1] else 43)
        kept.write_text(text)
        Path(sys.argv[3], "nextpass.in").write_text(f"decode {reply}\\n")
        sys.exit(42)
    """,
}


@pytest.mark.parametrize(
    ("kind", "text", "flags"),
    [
        ("function", b"37\n", {"interactor": "passes.py:f"}),
        ("program", b"37\n", {"interactor": "kattis:passes.py"}),
        ("program", b"encode 37\n", {"checker": "kattis:passes.py"}),
    ],
)
def test_each_pass_is_a_new_run(judged, write, kind, text, flags):
    write("passes.py", PASSES[kind])
    write("hex.py", "a, b = input().split()\nprint(hex(int(b)) if a == 'encode' else int(b, 16))")
    write("forgets.py", "input()\nprint(0)")
    judgement = judged("hex.py", text, passes=2, **flags)
    assert judgement.verdict == "AC"
    assert [(line.pass_number, line.text) for line in judgement.dialogue.lines] == [
        (1, b"encode 37"),
        (1, b"0x25"),
        (2, b"decode 0x25"),
        (2, b"37"),
    ]
    assert judged("forgets.py", text, passes=2, **flags).verdict == "WA"
    if "interactor" in flags:
        with pytest.raises(BrokenProgram, match="asks for pass 2"):
            judged("hex.py", text, **flags)


def test_a_long_dialogue_keeps_both_ends_and_its_count():
    transcript = Transcript()
    transcript.add(Side.SOLUTION, b"".join(b"%d\n" % n for n in range(1, 5001)))
    dialogue = transcript.dialogue(owes_a_turn=False, is_deadlocked=False)
    assert (dialogue.turn, dialogue.left_out) == (5000, 5000 - 2 * KEPT_LINES)
    assert all(line.turn == int(line.text) for line in dialogue.lines)


OTHER_LANGUAGES = {
    "sol.cpp": """
        #include <cstdio>
        int main() { int n; scanf("%d", &n); puts("? 5"); FLUSH scanf("%*s"); puts("! 37"); }
    """,
    "Main.java": """
        public class Main { public static void main(String[] a) {
            var in = new java.util.Scanner(System.in);
            var out = new java.io.PrintWriter(System.out);
            in.next(); out.println("? 5"); FLUSH in.next(); out.println("! 37"); out.close();
        } }
    """,
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "flush"),
    [
        pytest.param("sol.cpp", "fflush(stdout);", marks=pytest.mark.needs("g++")),
        pytest.param("Main.java", "out.flush();", marks=pytest.mark.needs("javac", "java")),
    ],
)
def test_compiled_solutions_talk_and_must_flush(judged, write, name, flush):
    write(name, OTHER_LANGUAGES[name].replace("FLUSH", flush))
    assert judged(name, interactor="kattis:kattis.py").verdict == "AC"
    write(name, OTHER_LANGUAGES[name].replace("FLUSH", ""))
    assert "flush" in judged(name, interactor="kattis:kattis.py").detail
