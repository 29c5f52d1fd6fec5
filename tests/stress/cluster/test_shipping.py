"""A task is packed, the client's files are deleted, and a worker's side still carries it out."""

import shutil
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest

from stress.cluster.child import MirroredJob
from stress.cluster.mirror import empty_mirror
from stress.cluster.packing import Packer
from stress.errors import BrokenProgram, StressError
from stress.generate.recipe import Recipe
from stress.job import Job
from stress.load.resolving import Amendments, resolve
from stress.run import build, load_toolchain
from stress.verdict import Verdict

DOUBLE = "print(2 * int(input()))\n"
PROBLEM = """
from stress import Format, Int, Problem
from bounds import MOST

def reference(n):
    from rules.doubling import double
    return double(n)

PROBLEM = Problem(Format(Int("n", MOST, MOST)), reference)
"""


def judge(source, judge, program):
    (case,) = judge.answered(source.make([Recipe(7)]))
    (judgement,) = judge.screen(program, [case])
    return case.text, judgement.verdict, judgement.actual


def give_back(source, judge, program):
    return program


@pytest.fixture
def ship(tmp_path, tmp_path_factory, monkeypatch):
    def run(word, solution, function=judge, overrides=(), tamper=lambda order: order, **flags):
        monkeypatch.chdir(tmp_path)
        job = Job(resolve(word, Amendments(**flags)), load_toolchain(tmp_path, overrides))
        packer = Packer(job)
        order = packer.with_bundles(packer.order(function, build(Path(solution), job.toolchain)))
        shutil.rmtree(tmp_path)
        monkeypatch.setenv("STRESS_CACHE", str(tmp_path_factory.mktemp("worker")))
        with ExitStack() as resources:
            return packer.result(MirroredJob("w", resources).reply(tamper(order)))

    return run


def test_a_problem_file_brings_its_own_imports(write, ship):
    write({"p.py": PROBLEM, "bounds.py": "MOST = 21\n", "sol.py": DOUBLE})
    write({"rules/__init__.py": "", "rules/doubling.py": "def double(n): return 2 * n\n"})
    assert ship("p", "sol.py") == (b"21\n", Verdict.AC, b"42\n")


def test_generator_reference_validator_and_checker_all_travel(write, ship):
    write(
        {
            "tools/gen.py": "import sys, base\nprint(base.START + int(sys.argv[1]))\n",
            "tools/base.py": "START = 100\n",
            "brute.py": "print(-2 * int(input()))\n",
            "valid.py": "assert int(input()) > 100\n",
            "check.py": "def same_size(_, output, answer): return int(output) == -int(answer)\n",
            "work/sol.py": "from twice import twice\nprint(twice(int(input())))\n",
            "work/twice.py": "def twice(n): return 2 * n\n",
        }
    )
    tools = {"gen": "tools/gen.py 5", "validator": "valid.py", "checker": "check.py:same_size"}
    result = ship(None, "work/sol.py", ref=[Path("brute.py")], **tools)
    assert result == (b"105\n", Verdict.AC, b"210\n")


@pytest.mark.parametrize("interactor", ["kattis:program.py", "function.py:f"])
def test_an_interactor_travels(write, ship, interactor):
    write(
        {
            "gen.py": "print(4)\n",
            "program.py": "print(7, flush=True)\nraise SystemExit(42 + (input() != '14'))\n",
            "function.py": "def f(s): return s.send(7) or s.read_int() == 14\n",
            "sol.py": DOUBLE,
        }
    )
    assert ship(None, "sol.py", gen="gen.py", interactor=interactor) == (b"4\n", Verdict.AC, b"")


def test_a_package_brings_its_solver_and_its_folder_programs(write, ship):
    write(
        {
            "pack/problem.yaml": "validation: custom\nlimits: {time_limit: 5}\n",
            "pack/submissions/accepted/a.py": DOUBLE,
            "pack/input_validators/v/main.py": "import ok\nraise SystemExit(ok.CODE)\n",
            "pack/input_validators/v/ok.py": "CODE = 42\n",
            "pack/output_validators/strict/main.py": "raise SystemExit(43)\n",
            "gen.py": "print(4)\n",
            "sol.py": DOUBLE,
        }
    )
    assert ship("pack", "sol.py", gen="gen.py") == (b"4\n", Verdict.WA, b"8\n")


@pytest.mark.needs("gcc")
@pytest.mark.parametrize("setting", ["c.include=lib", "c.flags=-isystem {}/lib"])
def test_headers_travel_from_beside_the_source_and_from_include_folders(
    write, ship, tmp_path, setting
):
    source = '#include <stdio.h>\n#include <a.h>\n#include "../b.h"\n'
    write({"src/sol.c": source + 'int main() { printf("%d", A + B); }\n', "gen.py": "print(1)\n"})
    write({"lib/a.h": "#define A 40\n", "b.h": "#define B 2\n"})
    overrides = [setting.format(tmp_path)]
    assert ship(None, "src/sol.c", overrides=overrides, gen="gen.py")[2] == b"42"


def test_a_program_in_a_result_comes_back_as_the_clients_own(write, ship):
    write({"sol.py": DOUBLE})
    assert ship("fire", "sol.py", give_back).source == Path("sol.py")


def test_an_error_names_the_worker_and_the_clients_file(write, ship, tmp_path):
    write({"gen.py": "print(1)\n", "valid.py": "raise SystemExit(1)\n", "sol.py": DOUBLE})
    with pytest.raises(BrokenProgram) as caught:
        ship(None, "sol.py", gen="gen.py", validator="valid.py")
    assert str(caught.value).startswith(f"on the worker w: the generator {tmp_path}/gen.py ")
    assert caught.value.input == b"1\n"


def test_another_python_is_refused(write, ship):
    def from_the_future(order):
        return replace(order, versions=order.versions | {"Python": "3.99"})

    write({"sol.py": DOUBLE})
    with pytest.raises(StressError, match=r"the worker w has Python 3\.\d+, but .* Python 3\.99"):
        ship("fire", "sol.py", tamper=from_the_future)


def test_mirrors_in_use_are_apart_and_a_free_one_is_reused_empty(tmp_path, monkeypatch):
    monkeypatch.setenv("STRESS_CACHE", str(tmp_path))
    with empty_mirror() as first, empty_mirror() as second:
        assert first.root != second.root
    (first.root / "left by a killed process").mkdir(parents=True)
    with empty_mirror() as third:
        assert third == first
        assert not list(third.root.iterdir())


def other_references(source, judge, program):
    return [path.read_text() for path in judge.programs.job.assignment.other_references]


def test_every_reference_travels(write, ship):
    write({"gen.py": "print(4)\n", "a.py": "print(8)\n", "b.py": DOUBLE})
    references = [Path("a.py"), Path("b.py")]
    assert ship(None, "a.py", other_references, gen="gen.py", ref=references) == [DOUBLE]
