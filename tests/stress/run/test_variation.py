"""What differs between a judge's runs differs between ours, however they are run."""

import pytest

from stress.limits import Limits
from stress.run import Example, Request, Runner, adapt, build, load_toolchain

LIMITS = Limits(10)
C = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n"
JAVA = "import java.util.*;\nclass Main {{ public static void main(String[] a) {{ {} }} }}"
#: A small set has so few orders that two of three starts often share one.
FIRST_OF_A_SET = (
    "Integer[] even = new Integer[20000]; Arrays.setAll(even, i -> 2 * i); "
    "System.out.println(Set.of(even).iterator().next());"
)
ORDER_OF_A_SET = "print(*{'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'})"


def in_c(name, value):
    source = f'{C}int main() {{ printf("%ld", {value}); }}'
    return pytest.param("a.c", source, marks=pytest.mark.needs("gcc"), id=name)


def in_java(name, body):
    marks = [pytest.mark.needs("javac"), pytest.mark.slow]
    return pytest.param("Main.java", JAVA.format(body), marks=marks, id=name)


@pytest.fixture
def program(write, tmp_path):
    def program(name, source):
        toolchain = load_toolchain(tmp_path)
        return adapt(build(write(name, source), toolchain), [Example(b"")], LIMITS, toolchain)

    return program


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("a.py", ORDER_OF_A_SET, id="python's hash seed"),
        pytest.param(
            "a.py",
            "import random, time; random.seed(int(time.time())); print(random.random())",
            id="python's time",
        ),
        in_c("time", "(long)time(0)"),
        in_c("process id", "(long)getpid()"),
        in_c("address", "(long)malloc(1)"),
        in_java("identity hash", "System.out.println(new Object().hashCode());"),
        in_java("salt", FIRST_OF_A_SET),
    ],
)
def test_runs_differ_in_warm_and_in_fresh_processes(program, name, source):
    built = program(name, source)
    with Runner(built, reruns=True) as warm, Runner(built, warm=False) as fresh:
        assert len({run.stdout for run in warm.run_many([b""] * 130, LIMITS)}) >= 3
        assert len({run.stdout for run in fresh.run_many([b""] * 7, LIMITS)}) >= 3


def test_a_fresh_run_repeats_what_a_hash_seed_caused_in_a_shared_process(program):
    requests = [Request(b"%d" % number) for number in range(40)]
    with Runner(program("a.py", ORDER_OF_A_SET), reruns=True) as runner:
        runs = runner.run_checked(requests, LIMITS)
        for index in (0, 20, 39):
            assert runner.run_fresh(requests[index], LIMITS).stdout == runs[index].stdout
        assert runner.shares_a_process


def test_a_program_that_cannot_notice_keeps_its_server(program):
    source = "import os; counts = {1: 2}; print(f'{os.getppid()}')"
    with Runner(program("a.py", source), reruns=True) as runner:
        assert len({run.stdout for run in runner.run_many([b""] * 100, LIMITS)}) == 1
