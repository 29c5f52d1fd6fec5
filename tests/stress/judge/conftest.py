"""Guessing a number from 1 to 100 in seven queries, with an interactor of each kind."""

from contextlib import ExitStack

import pytest

from stress.inputs import Case
from stress.job import Job
from stress.judge import confirm, open_job
from stress.load import Amendments, resolve
from stress.run import build, load_toolchain

PROGRAM = """
    import sys
    secret = int(open(sys.argv[1]).read())
    def end(code, reason=""):
        print(reason, file=sys.stderr)
        sys.exit(code)
    print(100, flush=True)
    for asked in range(8):
        match sys.stdin.readline().split():
            case ["!", guess]:
                end(*(({accept},) if int(guess) == secret else ({reject}, "not that one")))
            case ["?", guess]:
                print("<" if secret < int(guess) else ">=", flush=True)
            case _:
                end({reject}, "no query")
    end({reject}, "too many")
"""
FILES = {
    "kattis.py": PROGRAM.format(accept=42, reject=43),
    "testlib.py": PROGRAM.format(accept=0, reject=1),
    "function.py": """
        def interact(solution, input):
            solution.send(100)
            for _ in solution.queries(7):
                solution.send("<" if int(input) < solution.read_int(1, 100) else ">=")
            return solution.read_int() == int(input) or "not that one"
    """,
    "gen.py": "import random\nprint(random.randint(1, 100))",
    "right.py": """
        low, high = 1, int(input())
        while low < high:
            middle = (low + high + 1) // 2
            print("?", middle, flush=True)
            low, high = (low, middle - 1) if input() == "<" else (middle, high)
        print("!", low, flush=True)
    """,
}
FILES["up_to_60.py"] = FILES["right.py"].replace("int(input())", "min(60, int(input()))")


@pytest.fixture(autouse=True)
def guessing(write):
    for name, text in FILES.items():
        write(name, text)


@pytest.fixture(params=["kattis:kattis.py", "testlib:testlib.py", "function.py:interact"])
def interactor(request):
    return request.param


@pytest.fixture
def judged(tmp_path, monkeypatch):
    """One solution on one input, warm and then confirmed. The two must agree."""
    monkeypatch.chdir(tmp_path)

    def run(solution, text=b"37\n", **flags):
        toolchain = load_toolchain(tmp_path)
        job = Job(resolve(None, Amendments(gen="gen.py", **flags)), toolchain)
        with ExitStack() as stack:
            _, judge = stack.enter_context(open_job(job))
            program = build(tmp_path / solution, toolchain)
            warm = next(judge.screen(program, [Case(text)]))
            final = confirm(judge, program, Case(text), runs=(1, 1))
        assert warm.verdict is final.verdict
        return final

    return run
