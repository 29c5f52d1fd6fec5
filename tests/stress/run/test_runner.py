import os
import threading

import pytest

from stress.errors import StressError
from stress.limits import MEGABYTE, Limits
from stress.run import CompileError, Request, Runner, build, load_toolchain, run_cold

both_ways = pytest.mark.parametrize("warm", [True, False], ids=["warm", "cold"])


@pytest.fixture
def evaluator(tmp_path):
    """Runs its input as Python."""
    (tmp_path / "a.py").write_text("import os, sys\nexec(sys.stdin.read())")
    return build(tmp_path / "a.py", load_toolchain(tmp_path))


@both_ways
def test_a_batch_goes_on_after_a_failure_unless_told_to_stop(evaluator, warm):
    inputs = [b"", b"while 1: pass", b"1 / 0", b"open('left', 'w')", b"print(os.listdir())"]
    with Runner(evaluator, warm) as runner:
        outcomes = runner.run_many(inputs, Limits(0.3))
        assert [outcome.failure for outcome in outcomes] == [None, "TLE", "RE", None, None]
        assert outcomes[2].detail == "exit code 1: ZeroDivisionError: division by zero"
        assert outcomes[4].stdout == b"[]\n"
        assert len(runner.run_many(inputs, Limits(0.3), stop_at_failure=True)) == 2
        assert runner.run_many([], Limits()) == []


def test_a_timeout_or_a_new_time_limit_costs_no_restart(evaluator):
    with Runner(evaluator) as runner:
        before = runner.run(b"print(os.getppid())", Limits(5)).stdout
        assert runner.run(b"while 1: pass", Limits(0.05)).failure == "TLE"
        assert runner.run(b"print(os.getppid())", Limits(3)).stdout == before


@both_ways
def test_each_call_has_its_own_memory_and_output_limit(evaluator, warm):
    with Runner(evaluator, warm) as runner:
        allocate = b"b'1' * (60 << 20)"
        assert [runner.run(allocate, Limits(5, most)).failure for most in (50, 99)] == ["MLE", None]
        outcomes = runner.run_many([b"print('1234')", b"print('12345')"], Limits(output_bytes=5))
        assert [outcome.failure for outcome in outcomes] == [None, "OLE"]


@both_ways
def test_large_inputs_and_outputs_arrive_whole(tmp_path, warm):
    (tmp_path / "a.py").write_text(
        "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read() * 8)"
    )
    inputs = [bytes([number]) * 3 * MEGABYTE for number in range(4)]
    with Runner(build(tmp_path / "a.py", load_toolchain(tmp_path)), warm) as runner:
        outcomes = runner.run_many(inputs, Limits(10))
    assert [o.stdout == text * 8 for o, text in zip(outcomes, inputs, strict=True)] == [True] * 4


def test_memory_is_the_programs_own_and_not_its_parents(evaluator):
    ballast = b"1" * (200 * MEGABYTE)
    assert run_cold(evaluator, b"", Limits()).megabytes < 50 < len(ballast) / MEGABYTE
    assert 80 < run_cold(evaluator, b"b'1' * (80 << 20)", Limits()).megabytes < 130


@both_ways
def test_a_solution_sees_none_of_the_users_environment_or_descriptors(evaluator, warm, monkeypatch):
    monkeypatch.setenv("API_TOKEN", "private")
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    with Runner(evaluator, warm) as runner:
        names = set(runner.run(b"print(*os.environ)", Limits()).stdout.decode().split())
        descriptors = runner.run(b"print(*os.listdir('/dev/fd'))", Limits()).stdout.split()
    own = {name for name, _ in evaluator.language.environment}
    assert names - own - {"LD_LIBRARY_PATH"} == {"PATH", "HOME", "TMPDIR", "LC_ALL"}
    assert len(descriptors) == 4  # The three streams, and the listing itself.


def test_runs_leave_no_descriptor_or_thread(evaluator):
    before = sorted(os.listdir("/dev/fd")), threading.active_count()
    run_cold(evaluator, b"", Limits())
    with Runner(evaluator) as runner:
        runner.run_many([b"open('left', 'w')"] * 3, Limits())
    assert (sorted(os.listdir("/dev/fd")), threading.active_count()) == before


def test_a_runner_works_on_both_sides_of_a_fork(evaluator):
    with Runner(evaluator) as runner:
        server = runner.run(b"print(os.getppid())", Limits()).stdout
        if (child := os.fork()) == 0:
            try:
                os._exit(runner.run(b"print(os.getppid())", Limits()).stdout == server)
            finally:
                os._exit(2)
        assert os.waitpid(child, 0)[1] == 0
        assert runner.run(b"print(os.getppid())", Limits()).stdout == server


def test_going_cold_gives_each_case_a_fresh_interpreter(evaluator):
    with Runner(evaluator) as runner:
        warm = runner.run_many([b"print(hash('a'))"] * 2, Limits())
        runner.distrust()
        cold = runner.run_many([b"print(hash('a'))"] * 2, Limits())
    assert [len({outcome.stdout for outcome in run}) for run in (warm, cold)] == [1, 2]


def test_warm_cases_draw_different_random_numbers_as_fresh_ones_do(tmp_path):
    (tmp_path / "a.py").write_text("import random\nprint(random.random())")
    with Runner(build(tmp_path / "a.py", load_toolchain(tmp_path))) as runner:
        assert len({outcome.stdout for outcome in runner.run_many([b""] * 3, Limits())}) == 3


def test_a_program_that_cannot_start_is_an_error_and_no_verdict(tmp_path):
    (tmp_path / "a").write_text("#!/no/such/interpreter\n")
    (tmp_path / "a").chmod(0o755)
    with pytest.raises(StressError, match=r"could not be run.*No such file"):
        run_cold(build(tmp_path / "a", load_toolchain(tmp_path)), b"", Limits())


ECHOES = {
    "a.py": "import os, sys\nprint(*sys.argv[1:], input(), sep='|')\n"
    "if sys.argv[-1] == 'b': os.pwrite(202, os.pread(202, 9, 0).upper(), 2)",
    "a.c": r"""#include <stdio.h>
        #include <unistd.h>
        int main(int count, char **words) {
            char text[9] = "";
            for (int at = 1; at < count; at++) printf("%s|", words[at]);
            printf("%c\n", getchar());
            if (pread(202, text, 9, 0) == 2) text[0] -= 32, text[1] -= 32, pwrite(202, text, 2, 2);
        }""",
    "A.java": """import java.nio.file.*;
        public class A { public static void main(String[] words) throws Exception {
            System.out.println(String.join("|", words) + "|" + (char) System.in.read());
            if (!words[words.length - 1].equals("b")) return;
            Path blob = Path.of(System.getProperty("stress.blob", "/dev/fd/202"));
            String text = Files.readString(blob).toUpperCase();
            Files.writeString(blob, text, StandardOpenOption.APPEND);
        } }""",
}


@both_ways
@pytest.mark.parametrize(
    "name",
    [
        "a.py",
        pytest.param("a.c", marks=pytest.mark.needs("gcc")),
        pytest.param("A.java", marks=[pytest.mark.needs("javac"), pytest.mark.slow]),
    ],
)
def test_each_case_has_its_own_arguments_and_blob(name, warm, tmp_path):
    (tmp_path / name).write_text(ECHOES[name])
    requests = [
        Request(b"1", ("all", "", "b"), b"xy"),
        Request(b"2", ("all", "\u00e9 c", "d")),
        Request(b"3", ("all",)),
        Request(b"4", ("all", "b"), b"zw"),
    ]
    with Runner(build(tmp_path / name, load_toolchain(tmp_path)), warm) as runner:
        outcomes = runner.run_many(requests, Limits(10))
        assert runner.is_warm == warm
    printed = [outcome.stdout.decode().strip() for outcome in outcomes]
    assert printed == ["all||b|1", "all|\u00e9 c|d|2", "all|3", "all|b|4"]
    assert [outcome.blob for outcome in outcomes] == [b"XY", b"", b"", b"ZW"]


def test_reruns_share_a_process_until_it_keeps_dying(evaluator):
    def processes():
        return {each.stdout for each in runner.run_many([b"print(os.getpid())"] * 2, Limits())}

    with Runner(evaluator, reruns=True) as runner:
        outcomes = runner.run_many([b"1 / 0", b"while 1: pass", b"print(3)"], Limits(0.3))
        assert [(o.failure, o.stdout) for o in outcomes] == [
            ("RE", b""),
            ("TLE", b""),
            (None, b"3\n"),
        ]
        assert len(processes()) == 1
        assert runner.run(b"os._exit(7)", Limits()).exit_code == 7
        assert len(processes()) == 2
        assert runner.is_warm


@pytest.mark.slow
@pytest.mark.needs("javac")
def test_each_warm_case_of_java_25_reads_its_own_lines(write, tmp_path):
    source = write("Main.java", 'void main() { IO.println(IO.readln() + IO.readln("> ")); }')
    try:
        program = build(source, load_toolchain(tmp_path))
    except CompileError:
        pytest.skip("this Java is older than 25")
    with Runner(program) as runner:
        runs = runner.run_many([b"a\nb\nunread\n", b"c\nd\n"], Limits(10))
        assert [run.stdout for run in runs] == [b"> ab\n", b"> cd\n"]
        assert runner.is_warm


@both_ways
@pytest.mark.needs("gcc")
def test_a_limit_of_four_megabytes_counts_only_the_programs_memory(write, tmp_path, warm):
    source = """
        #include <stdio.h>
        #include <string.h>
        char table[5 << 20];
        int main() { int n; scanf("%d", &n); memset(table, 1, n << 20); return table[0] - 1; }
    """
    with Runner(build(write("a.c", source), load_toolchain(tmp_path)), warm) as runner:
        assert [run.failure for run in runner.run_many([b"1", b"5"], Limits(10, 4))] == [
            None,
            "MLE",
        ]
