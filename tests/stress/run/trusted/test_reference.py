import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from stress.errors import BrokenProgram

INPUTS = [b"%d\n" % n for n in (500, 4, 30, 2, 1, 6000)]
DOUBLED = [b"%d\n" % (2 * int(text)) for text in INPUTS]
HABITS = {
    "input": "print(2 * int(input()))",
    "sys.stdin": "import sys; input = sys.stdin.readline; sys.stdout.write(f'{2*int(input())}\\n')",
    "open(0)": "print(2 * int(open(0).read()))",
    "open(1)": "out = open(1, 'w'); print(2 * int(input()), file=out)",
    "/dev/stdin": "print(2 * int(open('/dev/stdin').read()))",
    "os.read": "import os; os.write(1, b'%d\\n' % (2 * int(os.read(0, os.fstat(0).st_size))))",
    "buffers": "from sys import *; stdout.buffer.write(b'%d\\n' % (2 * int(stdin.buffer.read())))",
    "rewrapped": "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach())\n"
    "print(2 * int(input()))",
    "exit": "print(2 * int(input())); exit(); print('more')",
    "main": "if __name__ == '__main__': print(2 * int(input()))",
    "atexit": "import atexit; atexit.register(print, 2 * int(input()))",
    "lru_cache": "import functools; n = int(input())\nprint(functools.lru_cache(lambda: 2 * n)())",
    "builtins": "import builtins; real = input; builtins.input = lambda: 2 * int(real())\n"
    "print(input())",
    "thread": "import sys, threading; sys.setrecursionlimit(10**6); threading.stack_size(1 << 28)\n"
    "def f(n): return n and 2 + f(n - 1)\n"
    "threading.Thread(target=lambda: print(f(int(input())))).start()",
}
REPORT_PROCESS = "import os; os.write(os.open({!r}, os.O_WRONLY), b'%9d' % os.getpid())\n"


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


@pytest.mark.parametrize("source", HABITS.values(), ids=HABITS)
def test_common_habits_are_answered_in_one_process(reference, write, source):
    log = write("process", "")
    made = reference(REPORT_PROCESS.format(str(log)) + source)
    assert made.answers(INPUTS, 10) == DOUBLED
    made.answers(INPUTS[:1], 10)
    process = log.read_text()
    assert made.answers(INPUTS, 10) == DOUBLED
    assert log.read_text() == process


@pytest.mark.parametrize(
    "source",
    [
        "import math; math.total = getattr(math, 'total', 0) + int(input()); print(2 * math.total)",
        "import math; assert not hasattr(math, 'x'); math.x = 1; print(2 * int(input()))",
        "print(2 * int(input()), file=open('/dev/stdout', 'w'))",
        "import os; print(2 * int(input()), flush=True); os._exit(0)",
        "import threading, time; print(2 * int(input()))\n"
        "threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
    ],
)
def test_a_script_that_cannot_be_rerun_still_gives_right_answers(reference, source):
    assert reference(source).answers(INPUTS, 10) == DOUBLED


@pytest.mark.parametrize("read", ["input()", "sys.stdin.buffer.readline()", "next(sys.stdin)"])
def test_input_left_unread_does_not_reach_the_next_case(reference, read):
    made = reference(f"import sys; print(2 * int({read}))")
    made.answers(INPUTS, 10)
    assert made.answers([text + b"7\n" * 9000 for text in INPUTS], 10) == DOUBLED


def test_a_fresh_answer_that_differs_ends_the_reruns(reference):
    made = reference("import math; math.n = getattr(math, 'n', 0) + 1; print(math.n > 4)")
    made.answers(INPUTS, 10)
    assert made.fresh_answer(INPUTS[-1], 10) == b"False\n"
    assert made.answers(INPUTS, 10) == [b"False\n"] * len(INPUTS)


def test_it_imports_its_own_files_afresh_and_writes_nothing_beside_them(reference, write, tmp_path):
    write("reference.py", "calls = []")
    write("stress.py", "factor = 2")
    write("generators/tools.py", "read = lambda: int(input())")
    made = reference("""
        import reference, stress
        from generators.tools import read
        reference.calls.append(read())
        print(stress.factor * sum(reference.calls))
    """)
    before = set(tmp_path.rglob("*"))
    assert made.answers(INPUTS, 10) == DOUBLED
    assert set(tmp_path.rglob("*")) == before


def test_a_large_input_and_deep_recursion_are_answered_in_order(reference):
    made = reference("""
        import sys
        sys.setrecursionlimit(10**6)
        def depth(n): return n and 1 + depth(n - 1)
        print(depth(len(sys.stdin.read()) // 10))
    """)
    assert made.answers([b"x" * 3_000_000, b"x" * 150_000], 20) == [b"300000\n", b"15000\n"]


def test_an_input_that_takes_too_long_ends_the_batch_but_not_the_reference(reference):
    made = reference("n = int(input())\nwhile n == 2: pass\nprint(2 * n)")
    assert made.answers(INPUTS, 0.3) == [*DOUBLED[:3], None, None, None]
    assert made.answers(INPUTS[4:], 10) == DOUBLED[4:]


def test_a_crash_names_the_role_and_keeps_the_input(reference):
    made = reference("print(1 // (int(input()) - 2))", role="reference")
    with pytest.raises(BrokenProgram, match=r"(?s)reference .*brute\.py crashed.*ZeroDiv") as error:
        made.answers(INPUTS, 10)
    assert error.value.input == b"2\n"


@pytest.mark.needs("gcc")
@pytest.mark.parametrize("warm", [True, False])
def test_a_compiled_reference_answers_too(reference, warm):
    source = '#include <stdio.h>\nint n; int main() { scanf("%d", &n); printf("%d\\n", 2 * n); }'
    assert reference(source, name="brute.c", warm=warm).answers(INPUTS, 10) == DOUBLED


def test_closing_ends_what_the_script_started(reference):
    made = reference("import subprocess; print(subprocess.Popen(['sleep', '60']).pid)")
    (answer,) = made.answers([b""], 10)
    assert is_running(int(answer))
    made.close()
    assert eventually(lambda: not is_running(int(answer)))


def test_killing_the_parent_ends_a_busy_script(write):
    log = write("process", "")
    source = write("brute.py", REPORT_PROCESS.format(str(log)) + "import time; time.sleep(60)")
    driver = (
        "import sys; from pathlib import Path; from stress.run import build, load_toolchain\n"
        "from stress.run import Reference; source = Path(sys.argv[1])\n"
        "Reference(build(source, load_toolchain(source.parent), trusted=True)).answers([b''], 60)"
    )
    with subprocess.Popen([sys.executable, "-c", driver, source]) as parent:
        started = eventually(log.read_text)
        os.kill(parent.pid, signal.SIGKILL)
    assert started
    assert eventually(lambda: not is_running(int(started)))
