import pickle
from pathlib import Path

import pytest

from stress.errors import StressError
from stress.limits import Limits
from stress.run import Request, Runner, build, load_toolchain, run_cold

ADDERS = {
    "add.c": '#include <stdio.h>\nint main(void) { int new, b; scanf("%d%d", &new, &b);'
    ' printf("%d", new + b); }',
    "add.pypy": "import os, sys\nout = os.fdopen(1, 'w')\n"
    "print(sum(map(int, input().split())) * (sys.implementation.name == 'pypy'), file=out)",
    "add.rs": "mod part;\nfn main() { let text = std::io::read_to_string(std::io::stdin());"
    ' println!("{}", part::add(&text.unwrap())); }',
    "part.rs": "pub fn add(text: &str) -> i32 {"
    " text.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum() }",
    "add.js": "const text = require('fs').readFileSync('/dev/stdin', 'utf8');\n"
    "console.log(require('./part')(...text.split(' ').map(Number)));",
    "part.js": "module.exports = (a, b) => a + b;",
    "add": "#!/bin/sh\nread a b\necho $((a + b))\n",
}


@pytest.mark.parametrize(
    ("name", "warm"),
    [
        pytest.param("add.c", True, marks=pytest.mark.needs("gcc")),
        pytest.param("add.pypy", True, marks=pytest.mark.needs("pypy3")),
        pytest.param("add.rs", True, marks=pytest.mark.needs("rustc")),
        pytest.param("add.js", False, marks=pytest.mark.needs("node")),
        ("add", False),
    ],
)
def test_each_further_language_builds_and_runs(name, warm, tmp_path):
    for file, text in ADDERS.items():
        (tmp_path / file).write_text(text)
    (tmp_path / "add").chmod(0o755)
    program = pickle.loads(pickle.dumps(build(tmp_path / name, load_toolchain(tmp_path))))
    with Runner(program) as runner:
        outcomes = runner.run_many([b"1 2\n", b"3 4\n"], Limits(10))
        assert runner.is_warm == warm
    outcomes.append(run_cold(program, b"5 6\n", Limits(10)))
    assert [outcome.stdout.strip() for outcome in outcomes] == [b"3", b"7", b"11"]


def test_a_new_language_is_one_row_of_stress_toml(tmp_path):
    (tmp_path / "stress.toml").write_text('[shell]\nextensions = ["sh"]\nrun = "sh {source}"')
    (tmp_path / "a.sh").write_text('echo "$1"')
    program = build(tmp_path / "a.sh", load_toolchain(tmp_path))
    with Runner(program, warm=False) as runner:
        assert runner.run(Request(b"", ("a {b}",)), Limits()).stdout == b"a {b}\n"


def test_a_flag_wins_over_the_file_and_an_extension_can_move(tmp_path):
    (tmp_path / "stress.toml").write_text('[cpp]\nstd = "c++14"\ncompiler = "clang++"')
    toolchain = load_toolchain(tmp_path, ["cpp.std=c++20", "pypy.extensions=.py"])
    cpp = toolchain.language_of(Path("a.CPP"))
    assert (cpp.std, cpp.command) == ("c++20", "clang++")
    assert toolchain.language_of(Path("a.py")).name == "pypy"


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("[cpp", "stress.toml"),
        ('std = "c++20"', "under a language's heading"),
        ('[cpp]\nstdd = "c++20"', "Did you mean 'std'"),
        ('[ccp]\nstd = "c++20"', "Did you mean 'cpp'"),
        ("[cpp]\nflags = 3", "cpp.flags: expected text or a list"),
        ('[cpp]\nflags = "\'"', "cpp.flags: No closing quotation"),
        ("[java]\ntime_factor = -1", "java.time_factor: expected a number"),
        ('[go]\nbuild = "go build {sauce}"', "Did you mean 'source'"),
        ('[cpp]\nwarm = "hot"', "expected one of"),
        ('[cpp]\nrun = ""', "cannot be empty"),
    ],
)
def test_bad_settings_are_named(settings, complaint, tmp_path):
    (tmp_path / "stress.toml").write_text(settings)
    with pytest.raises(StressError, match=complaint):
        load_toolchain(tmp_path)


def test_a_flag_without_a_language_shows_the_form(tmp_path):
    with pytest.raises(StressError, match=r"LANGUAGE\.KEY=VALUE"):
        load_toolchain(tmp_path, ["std=c++20"])


def test_an_allowance_is_added_once_and_never_to_a_final_limit(tmp_path):
    (tmp_path / "a.py").touch()
    program = build(tmp_path / "a.py", load_toolchain(tmp_path))
    assert program.allowed(program.allowed(Limits(1, 256))) == Limits(5, 544, True, True)
    assert program.allowed(Limits(1, 256, time_is_final=True)) == Limits(1, 544, True, True)


@pytest.mark.needs("node")
def test_threads_can_start_under_a_large_memory_limit(tmp_path):
    source = tmp_path / "lines.js"
    source.write_text("require('readline').createInterface(process.stdin).on('line', console.log)")
    outcome = run_cold(build(source, load_toolchain(tmp_path)), b"hello\n", Limits(5, 2048))
    assert (outcome.failure, outcome.stdout) == (None, b"hello\n")
