import shlex
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from stress.api.commands import Call
from stress.api.options import ProblemOptions, RunOptions, SearchOptions
from stress.errors import StressError
from stress.generate import ANY_VALUES, MAX, SMALL_VALUES, Hints, Recipe, Size
from stress.run.trusted.backwards import literals_in

PROGRAMS = Path(__file__).with_name("programs")
RULES = ("list", "permutation", "increasing", "tree", "sum", "grid", "commands")
pytestmark = pytest.mark.needs("g++")


def validator(rule):
    return shlex.join([str(PROGRAMS / "validator.cpp"), rule])


@contextmanager
def source_for(rule):
    call = Call([], ProblemOptions(validator=validator(rule)), RunOptions(jobs=1))
    with call.opened(call.resolved()[0], SearchOptions(1)) as context:
        yield context.source


def texts(rule, recipes):
    with source_for(rule) as source:
        made = [case.text for case in source.make(recipes)]
        assert not any(map(source.complaint, made))
        return made


def numbers(text):
    return list(map(int, text.split()))


@pytest.mark.parametrize("rule", [*RULES, "names", "bits", "until_zero", "until_the_end"])
def test_inputs_are_legal_varied_and_repeatable(rule):
    made = texts(rule, [Recipe(seed) for seed in (*range(50), 7)])
    assert len(set(made)) >= 15
    assert made[7] == made[-1]


@pytest.mark.slow
@pytest.mark.parametrize("rule", RULES)
def test_a_rule_that_luck_would_not_meet_holds_at_the_maximum_size(rule):
    made = texts(rule, [Recipe(seed, MAX) for seed in range(4)])
    assert max(int(text.split()[0]) for text in made) == (70 if rule == "grid" else 5000)


def test_small_values_tie_and_the_others_reach_both_bounds():
    small, wide = (
        [numbers(text)[1:] for text in texts("list", [Recipe(s, Size(6), kind) for s in range(30)])]
        for kind in (SMALL_VALUES, ANY_VALUES)
    )
    assert all(len(row) == 6 and max(map(abs, row)) <= 6 for row in small)
    assert sum(len(set(row)) < 6 for row in small) > 15
    assert {-(10**9), 10**9} <= {value for row in wide for value in row}


def test_a_variation_is_legal_takes_a_hint_and_can_be_replayed():
    with source_for("list") as source:
        (case,) = source.make([Recipe(1, Size(6), ANY_VALUES)])
        hints = Hints((123_456,))
        varied = [source.vary(case, Random(seed), hints) for seed in range(60)]
        hinted = [each for each in varied if each and 123_456 in numbers(each.text)]
        assert hinted
        assert not any(source.complaint(each.text) for each in varied if each)
        assert source.draws_of(hinted[0].redrawn)[1].text == hinted[0].text


def test_a_size_may_name_the_validators_own_variables():
    assert numbers(texts("tree", [Recipe.parse(1, "n=123")])[0])[0] == 123
    with pytest.raises(StressError, match="named m"):
        texts("tree", [Recipe.parse(1, "m=5")])


@pytest.mark.slow
def test_a_failure_is_found_and_shrunk(sums, report):
    flags = ("--validator", validator("list"), "--ref", "brute.py", "--count", 200, "--jobs", 1)
    wrong, right = report("fuzz", *flags, "wrong.py", "right.py", exit=1)["results"]
    assert (wrong["input"], wrong["legality"]) == ("2\n1 1\n", "validated")
    assert Path(wrong["case"]).parent.name == "programs-validator"
    assert right["verdict"] == "AC"


@pytest.mark.slow
def test_a_tree_is_still_a_tree_once_shrunk(write, report):
    write("ref.py", "print(0)")
    write("sol.py", "w = open(0).read().split()[1:]; print(int(max(map(w.count, w)) > 2))")
    flags = ("--validator", validator("tree"), "--ref", "ref.py", "--size", 12, "--count", 50)
    (result,) = report("fuzz", *flags, "sol.py", exit=1)["results"]
    n, *ends = numbers(result["input"])
    assert (n, sorted(map(ends.count, set(ends)))) == (4, [1, 1, 1, 3])


@pytest.mark.slow
@pytest.mark.parametrize("values", [(1, 5, 5), (2, 1, 1)])
def test_a_replay_in_which_the_validator_crashes_or_spins_is_discarded(values):
    with source_for("fragile") as source:
        replay, recording = source.draws_of(Recipe(1))

        def replayed(values):
            pairs = zip(recording.choices.draws, values, strict=True)
            draws = tuple(draw._replace(value=value) for draw, value in pairs)
            return replay(replace(recording.choices, draws=draws))

        assert replayed(values) is None
        assert replayed((3, 1, 2)).text == b"3 1 2\n"


@pytest.mark.slow
def test_the_other_commands_take_it_too(sums, write, cli, report, tmp_path):
    flags = ("--validator", validator("list"), "--ref", "brute.py", "--jobs", 1)
    write("small.py", "n = int(input()); assert n < 5000; print(sum(map(int, input().split())))")
    assert cli("gen", *flags[:2], "--size", "max").stdout.startswith("5000\n")
    assert report("hunt", *flags, "small.py", "--count", 8, exit=1)["results"][0]["verdict"] == "RE"
    report(
        "export",
        *flags,
        "wrong.py",
        "small.py",
        "--out",
        "data",
        "--max-tests",
        8,
        "--effort",
        0.1,
        exit=0,
    )
    assert cli("validate", *flags[:2], "data").returncode == 0
    assert any(file.read_text().startswith("5000\n") for file in tmp_path.glob("data/*.in"))
    write("weak/1.in", "1\n1\n")
    assert "Missing: fails wrong.py" in cli("score", *flags, "wrong.py", "--cases", "weak").stdout


@pytest.mark.slow
def test_one_that_accepts_nothing_is_named_with_its_most_frequent_complaint(sums, cli):
    done = cli("fuzz", "--validator", validator("impossible"), "--ref", "brute.py", "right.py")
    assert done.returncode == 2
    assert "is too small" in done.stderr


@pytest.mark.slow
def test_a_call_that_our_header_lacks_is_named(write, cli):
    write("testlib.h", (PROGRAMS / "testlib.h").read_text())
    body = "registerValidation(count, words); inf.unusual();"
    write("val.cpp", f'#include "testlib.h"\nint main(int count, char **words) {{ {body} }}')
    done = cli("gen", "--validator", "val.cpp")
    assert done.returncode == 2
    assert "cannot be run backwards" in done.stderr
    assert "unusual" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "is_drafted"), [("list", False), ("impossible", True)])
def test_a_draft_is_made_only_if_the_validator_gives_no_inputs(write, rule, is_drafted):
    options = ProblemOptions(validator=validator(rule), samples=write("1.in", "2\n5 6\n"))
    assert (Call([], options).resolved()[0].draft is not None) == is_drafted


def test_one_without_testlib_only_checks(sums, cli):
    done = cli("fuzz", "--validator", "validator.py", "--ref", "brute.py", "right.py")
    assert done.returncode == 2
    assert "testlib" in done.stderr


def test_names_and_messages_are_not_words_to_draw():
    source = 'inf.readToken("[a-z]+", "op"); ensuref(op == "push", "bad"); s = {"pop", "top"};'
    words = [line for line in literals_in(source).splitlines() if line.startswith("word")]
    assert words == ["word push", "word pop", "word top"]


@pytest.mark.slow
def test_a_validator_may_read_its_options_with_testlibs_helpers(write, cli):
    helpers = """
        #define FORWARDS
        void prepareOpts(int, char **) {}
        template <class Value> Value opt(const char *, Value usual) { return usual; }
    """
    header = (PROGRAMS / "testlib.h").read_text("utf-8")
    write("testlib.h", header.replace("#endif", f"{helpers}\n#endif"))
    body = """registerValidation(count, words); prepareOpts(count, words);
        #ifndef FORWARDS
        inf.quitif(!has_opt("most") || stringToLongLong(inf, "7") != 7, _fail, I64, 0LL);
        if (upperCase("a") + lowerCase("B") + join(std::vector{1, 2}) != "Ab1 2") exit(3);
        if (doubleCompare(1, 2, 1e-6)) inf.quit(_fail, "they differ");
        #endif
        inf.readInt(opt<int>("least", 1), opt<int>("most", 99)); inf.readEoln(); inf.readEof();"""
    write("val.cpp", f'#include "testlib.h"\nint main(int count, char **words) {{ {body} }}')
    assert cli("gen", "--validator", "val.cpp --most=50 -least 50").stdout == "50\n"
