"""Each input file that a generator writes is tried, and never its answers, logs or state."""

import pytest

from stress.errors import BrokenProgram
from stress.limits import Limits
from stress.run import Example, Generator, adapt, load_toolchain

START = """
import os, random, sys
n = random.randint(1, 10**9)
here = os.path.dirname(__file__)
def put(name, *words): print(*words, n, file=open(name, "w"))
"""


@pytest.fixture
def adapted(program, tmp_path, request):
    def adapted(source, name="gen.py"):
        examples = [Example(b"", (str(seed),)) for seed in range(4)]
        toolchain = load_toolchain(tmp_path)
        made = Generator(
            adapt(program(name, source), examples, Limits(10), toolchain, is_generator=True)
        )
        request.addfinalizer(made.close)
        return made

    return adapted


def first_words(generator):
    return {text.split()[0].decode() for text in generator.generate(range(6))}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("for i in 1, 2, 3: put(f'case{i}.in', i); put(f'case{i}.out', 'answer')", "1 2 3"),
        ("for i in 1, 2: put(f'input/{i}.txt', i); put(f'output/{i}.txt', 'answer')", "1 2"),
        ("for i in 1, 2: put(f'{i:02}', i); put(f'{i:02}.a', 'answer')", "1 2"),
        ("put('small.in', 1); put('big.in', 2); put('gen.log', 'log'); print(n)", "1 2"),
        ("put('input.txt', 1); put('seed.txt', 'state'); print('Done')", "1"),
        ("put('data.txt', 1); print('Wrote', n, 'numbers')", "1"),
        ("put('output.txt', 1); print('ok')", "1"),
        ("put('t.tmp', 1); os.replace('t.tmp', f'test{sys.argv[1]}.txt')", "1"),
        ("print(1, n); put('expected.txt', 'answer'); put('debug.txt', 'log')", "1"),
        ("print(1, n); put('last_case.txt', 1)", "1"),
    ],
)
def test_the_inputs_are_found(adapted, source, expected):
    assert first_words(adapted(START + source)) == set(expected.split())


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("put('left.txt'); put('right.txt')", "left.txt, right.txt"),
        ("print(n); put('data.txt', 1)", "data.txt and prints too"),
    ],
)
def test_unclear_files_are_named(adapted, source, names):
    with pytest.raises(BrokenProgram, match=f"writes {names}, and it is unclear"):
        adapted(START + source)


def test_a_seed_that_is_kept_in_a_file_is_named(adapted):
    source = """
        import os
        k = int(open("k.txt").read()) + 1 if os.path.exists("k.txt") else 1
        print(k, file=open("k.txt", "w"))
        print(k * 7)
    """
    with pytest.raises(BrokenProgram, match=r"keeps its state in k\.txt"):
        adapted(source)


def test_the_users_own_tests_are_kept_and_each_file_is_recorded(adapted, write):
    kept = write("tests/1.in", "mine")
    source = "import shutil; shutil.rmtree(here + '/tests'); os.mkdir(here + '/tests')\n"
    source += "for i in 1, 2: put(f'{here}/tests/{i}.in', i)"
    made = adapted(START + source)
    assert first_words(made) == {"1", "2"}
    assert made.record(3).text == made.generate([3])[0]
    assert [(path, path.read_text()) for path in kept.parent.iterdir()] == [(kept, "mine")]


COMPILED = {
    ("gen.cpp", "g++"): """
        #include <fstream>
        int main() { std::ofstream a("t/1.in"), b("t/2.in"), c("t/1.out"); a << 1; b << 2; c << 3; }
    """,
    ("Gen.java", "javac"): """
        public class Gen { public static void main(String[] a) throws Exception {
            for (int i = 1; i < 3; i++)
                try (var out = new java.io.PrintWriter("t/" + i + ".in")) { out.println(i); } } }
    """,
    ("gen.js", "node"): "for (const i of '12') require('fs').writeFileSync(`t/${i}.in`, i);",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param(name, source, marks=pytest.mark.needs(tool), id=name)
        for (name, tool), source in COMPILED.items()
    ],
)
def test_other_languages_files_are_found_too(adapted, name, source):
    assert first_words(adapted(source, name)) == {"1", "2"}
