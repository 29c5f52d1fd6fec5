"""Where a package's new inputs come from."""

import re
import shutil
from contextlib import closing

import pytest

from stress.errors import StressError
from stress.generate import Recipe
from stress.inputs import source_of
from stress.job import Job, Programs
from stress.load.package.opening import load_package
from stress.load.package.ready import prepare
from stress.progress import Progress
from stress.run import load_toolchain

LIMIT = "limits: {time_limit: 5}"
WRONG = "double/submissions/wrong_answer/b.py"
GENERATOR = """
    import random, sys
    random.seed(sys.argv[2])
    print(random.randint(0, int(sys.argv[1])))
"""
LISTING = """
    generators: {named: [gen.py, helper.py]}
    data:
      sample: {data: {"1": {in: "1"}}}
      secret:
        data:
          - one: gen.py 99 {seed:2}
          - group:
              data:
                two: {generate: "named {count} {seed}", count: 7..=8}
                lost: absent.py
      invalid_input: {data: {bad: gen.py -1}}
"""
GENERATORS = {"generators/gen.py": GENERATOR, "generators/generators.yaml": LISTING}


def test_the_listing_gives_the_commands_of_legal_tests(package, tmp_path):
    loaded = prepare(load_package(package(LIMIT, GENERATORS)), load_toolchain(tmp_path), Progress())
    assert [(each.source.name, *each.arguments) for each in loaded.generators] == [
        ("gen.py", most, "{seed}") for most in ("99", "7", "8")
    ]
    assert loaded.skipped_generators == "absent.py was skipped: there is no such file"


@pytest.mark.slow
def test_a_generators_input_that_checktestdata_refuses_is_never_run(package, report, write):
    package(LIMIT, {**GENERATORS, "input_validators/format.ctd": "INT(1, 99) NEWLINE"})
    divides = write("divides.py", "n = int(input())\nprint(2 * n * n // n, 'Twice')")
    passed, failed = report("fuzz", "double", divides, WRONG, "--count", 60, exit=1)["results"]
    assert (passed["suspected"], failed["input"]) == (None, "25\n")
    assert passed["verdict"] == "UNSURE" and "absent.py was skipped" in passed["question"]


def test_a_generator_that_always_fails_is_blamed(package, cli):
    package(LIMIT, {**GENERATORS, "generators/gen.py": "raise SystemExit(3)"})
    run = cli("fuzz", "double", "--count", 4)
    assert run.returncode == 2
    assert "gen.py crashed (exit code 3) with the arguments" in run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("place", ["double.py", "double/description.py"])
def test_a_description_beside_a_package_makes_its_inputs(package, report, write, place):
    package(LIMIT, GENERATORS)
    write(place, "from stress import *\nPROBLEM = Problem(Format(Line(Int('n', 30, 99))))")
    (result,) = report("fuzz", "double", WRONG, "--count", 20, exit=1)["results"]
    assert result["input"] == "30\n"


@pytest.mark.parametrize("name", ["link.py", "double.py"])
def test_a_description_is_found_beside_a_link_to_a_package_or_its_target(package, write, name):
    folder = package(LIMIT, GENERATORS)
    link = folder.with_name("link")
    link.symlink_to(folder)
    write(name, "from stress import *\nPROBLEM = Problem(Format(Line(Int('n', 30, 99))))")
    assert f"The input is described by {name}." in load_package(link).notices


def test_checktestdata_says_why_it_refuses_an_input(cli, write):
    write("format.ctd", "INT(1, 99) NEWLINE")
    run = cli("validate", "--validator", "format.ctd", write("1.in", "7\n"), write("2.in", "100\n"))
    assert run.returncode == 1
    assert run.stdout.count("outside of range [1, 99]") == 1


@pytest.mark.parametrize(
    ("slip", "place"),
    [("NEWLIN", ", line 2"), ("INT(1 9)", ", line 2"), ("END", ", line 2"), ("INT(", ": .* end")],
)
def test_a_slip_in_a_checktestdata_file_is_named_by_its_place(package, slip, place):
    with pytest.raises(StressError, match=rf"format\.ctd{place}"):
        load_package(package("", {"input_validators/format.ctd": f"INT(1, 9)\n{slip}"}))


def test_a_zip_may_hold_the_package_in_a_folder(package, tmp_path):
    package(LIMIT)
    loaded = load_package(
        tmp_path / shutil.make_archive(tmp_path / "v2", "zip", tmp_path, "double")
    )
    assert (loaded.problem.name, loaded.limits.seconds) == ("double", 5)


def test_samples_alone_set_no_time_limit(package, report):
    shutil.rmtree(package() / "data/secret")
    assert report("replay", "double", exit=0)["results"][0]["time_limit"] == 10


def test_a_quoted_argument_stays_one_word(package):
    listing = "data: {secret: {data: {a: 'gen.py \"1 100\" {seed}', b: by_hand.in}}}"
    loaded = load_package(package("", {**GENERATORS, "generators/generators.yaml": listing}))
    assert [each.arguments for each in loaded.generators] == [("1 100", "{seed}")]


@pytest.mark.parametrize("key", ["test_group.yaml", "testdata.yaml"])
def test_a_fresh_clone_keeps_the_flags_of_its_listing(package, key):
    listing = f"""
        {key}: {{output_validator_args: float_tolerance 1e-6}}
        data:
          secret:
            data:
              - small: {{{key}: {{input_validator_args: small}}, data: {{a: gen.py 9 1}}}}
              - big: {{generate: gen.py 99 1, yaml: {{input_validator_args: big}}}}
    """
    files = {"generators/generators.yaml": listing, "input_validators/v.py": ""}
    shutil.rmtree((folder := package("", GENERATORS | files)) / "data/secret")
    loaded = load_package(folder)
    assert loaded.checker_arguments == ("float_tolerance", "1e-6")
    assert loaded.validators[0].alternatives == (("big",), ("small",))
    assert "no secret tests" in loaded.absent_tests


@pytest.mark.parametrize(
    "name", [pytest.param("full.viva", marks=pytest.mark.slow), "full.hs", "full.py"]
)
def test_no_new_input_is_tried_past_a_validator_that_cannot_run(package, report, write, name):
    files = {f"input_validators/{name}": "#!/usr/bin/python2", "input_validators/v.py": "exit(42)"}
    package(LIMIT, GENERATORS | files)
    fuzz = ("fuzz", "double", WRONG, "--count", 99, "--seed", 1, "-j", 1)
    assert f"the validator {name} was skipped" in report(*fuzz, exit=2)["error"]
    if name == "full.viva":
        report("replay", "double", WRONG, "-j", 1, exit=1)
        report(*fuzz, "--validator", write("own.py", "assert 0 <= int(input()) < 100"), exit=1)


def test_samples_alone_neither_pass_a_solution_nor_stand_for_the_suite(package, report):
    shutil.rmtree(package(LIMIT, GENERATORS) / "data/secret")
    assert "no secret tests" in report("replay", "double", WRONG, exit=3)["results"][0]["question"]
    assert "no secret tests" in report("score", "double", exit=2)["error"]


@pytest.mark.slow
def test_the_packages_own_tests_are_tried_and_shrunk(package, report, write):
    package(LIMIT, {"input_validators/v.py": "exit(42 if input() in ('1', '70') else 43)"})
    (result,) = report("fuzz", "double", WRONG, "--count", 20, "-j", 1, exit=1)["results"]
    assert result["input"] == "70\n"


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--statement", "double/problem_statement/problem.en.tex")])
def test_with_no_validator_the_statement_gives_the_bounds(package, report, flags):
    statement = r"\section*{Input} One line with an integer $n$ ($1 \le n \le 99$)."
    folder = package(LIMIT, {"problem_statement/problem.en.tex": statement})
    shutil.rmtree(folder / "data/secret")
    (result,) = report("fuzz", "double", WRONG, *flags, "--count", 200, "-j", 1, exit=1)["results"]
    assert (result["input"], result["legality"]) == ("25\n", "drafted")


@pytest.mark.slow
def test_new_inputs_reach_the_bounds_of_every_group(package, report, write):
    files = {
        "input_validators/v.py": (
            "import sys\nlow, high = map(int, sys.argv[1:])\n"
            "exit(42 if low <= int(open(0).read()) <= high else 43)"
        ),
        "data/sample/testdata.yaml": "input_validator_flags: 1 20",
        "data/secret/testdata.yaml": "input_validator_flags: 10 1000",
    }
    package(LIMIT, files)
    capped = write("capped.py", "print(2 * min(int(input()), 500), 'Twice')")
    (result,) = report("fuzz", "double", capped, "--count", 200, "-j", 1, exit=1)["results"]
    assert result["input"] == "501\n"


def test_groups_that_have_no_tests_yet_keep_their_flags(package):
    files = {
        "input_validators/v.py": "",
        "data/sample/testdata.yaml": "input_validator_flags: tiny",
        "data/secret/testdata.yaml": "input_validator_flags: unused",
        "data/secret/big/testdata.yaml": "input_validator_flags: big",
    }
    folder = package("", files)
    (folder / "data/secret/big/1.in").unlink()
    loaded = load_package(folder)
    (validator,) = loaded.validators
    assert {validator.arguments, *validator.alternatives} == {("tiny",), ("big",)}
    assert not loaded.skipped_generators
    shutil.rmtree(folder / "data/secret")
    assert "Only the samples' validator flags" in load_package(folder).skipped_generators


def commands_of(folder):
    toolchain = load_toolchain(folder)
    return closing(Programs(Job(prepare(load_package(folder), toolchain, Progress()), toolchain)))


def listing(*lines):
    data = "".join(f"      - t{at}: {line}\n" for at, line in enumerate(lines))
    return {"generators/generators.yaml": f"data:\n  secret:\n    data:\n{data}"}


def test_a_seed_never_becomes_the_value_of_a_flag(package):
    generator = "import sys  # registerGen\nprint(*sys.argv[1:])"
    folder = package(LIMIT, {"generators/gen.py": generator} | listing("gen.py -n 10 -sorted"))
    with commands_of(folder) as programs:
        (case,) = source_of(programs).make([Recipe(1)])
    assert re.fullmatch(rb"-n 10 \d+ -sorted\n", case.text)


def test_a_generator_that_always_fails_beside_others_is_named(package):
    files = {"generators/gen.py": GENERATOR, "generators/bad.py": "raise SystemExit(3)"}
    with commands_of(package(LIMIT, files | listing("gen.py 9 {seed}", "bad.py"))) as programs:
        assert "bad.py crashed" in source_of(programs).lacking


@pytest.mark.needs("gcc")
@pytest.mark.slow
def test_a_generator_finds_its_own_name_in_its_first_argument(package):
    code = "#include <stdio.h>\nint main(int count, char **words) { puts(words[0]); }"
    with commands_of(package(LIMIT, {"generators/tall.c": code} | listing("tall.c"))) as programs:
        (case,) = source_of(programs).make([Recipe(1)])
    assert case.text.endswith(b"generators/tall\n")


@pytest.mark.slow
def test_a_search_that_ends_before_the_packages_tests_is_no_pass(package, report, write):
    tests = {f"data/secret/{n}.in": f"{n}\n" for n in range(30, 90)}
    tests |= {f"data/secret/{n}.ans": f"{2 * n} Twice\n" for n in range(30, 90)}
    package(LIMIT, GENERATORS | tests)
    slow = write("slow.py", "import time; time.sleep(0.2); print(2 * int(input()), 'Twice')")
    (result,) = report("fuzz", "double", slow, "--time", 1, "-j", 1, exit=3)["results"]
    assert "all the package's tests" in result["question"]
