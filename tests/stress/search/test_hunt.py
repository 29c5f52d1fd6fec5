import re
from pathlib import Path
from random import Random

import pytest

from stress import Format, Int, List, Tree
from stress.explain.terminal.tables import growth_lines
from stress.generate.recipe import Family, Recipe, Size
from stress.judge.judgement import Judgement
from stress.limits import Limits
from stress.search.hunting.growth import FamilyNames, SizedRun, common_size, growth_table
from stress.search.results import Finding, Growth, Peaks, SolutionResult
from stress.verdict import Verdict

SIZES = [Size(scale) for scale in (100, 400, 1600, 6400)]
# Seeds in turn give the slow input, the one that needs memory, and one that needs nothing.
THREE_KINDS = "import sys; print(int(sys.argv[1]) % 3)"
SLOW_OR_LARGE = """
    import time
    kind = int(input().split()[0])
    while kind == 0 and time.process_time() < 0.4:
        pass
    kept = b"x" * (80 << 20) if kind == 1 else b""
    print(0)
"""


def climbed(family, *times):
    return [
        SizedRun(
            Recipe(0, size, Family.parse(family)),
            size.scale,
            Judgement(Verdict.AC, seconds=seconds),
        )
        for size, seconds in zip(SIZES, times, strict=False)
    ]


def exponent(*times):
    measures = climbed("one", *times) + climbed("idle", 0.015)
    return growth_table(measures, {"one"}, SIZES)[0].exponent


@pytest.fixture
def hunted(report, write):
    def run(generator, solution, *flags, exit=0):
        write("gen.py", generator)
        write("sol.py", solution)
        write("ref.py", "print(0)")
        arguments = ("--gen", "gen.py", "--ref", "ref.py", "sol.py", "--count", 3, "--seed", 1)
        return report("hunt", *arguments, *flags, exit=exit)["results"][0]

    return run


@pytest.mark.slow
def test_the_slowest_and_the_largest_input_are_both_kept(hunted, tmp_path):
    result = hunted(THREE_KINDS, SLOW_OR_LARGE, "--time-limit", 2, "--memory-limit", 110)
    saved = {path.read_text() for path in tmp_path.rglob("*.in")}
    assert saved == {"0\n", "1\n"}
    named = [tmp_path / result[f"{key}_case"] for key in ("slowest", "largest", "worst")]
    assert [path.read_text() for path in named] == ["0\n", "1\n", "1\n"]
    points = [point for row in result["growth"] for point in row["points"]]
    assert result["worst_seconds"] == round(max(point[1] for point in points), 4) >= 0.39
    assert result["worst_megabytes"] == round(max(point[2] for point in points), 1) > 80


@pytest.mark.slow
def test_a_failure_on_the_input_that_is_further_from_its_limit_is_reported(hunted):
    wrong = SLOW_OR_LARGE.replace("print(0)", "print(int(kind == 0))")
    result = hunted(THREE_KINDS, wrong, "--time-limit", 2, "--memory-limit", 110, exit=1)
    assert (result["verdict"], result["input"]) == ("WA", "0\n")


@pytest.mark.slow
def test_the_input_that_is_saved_is_the_one_that_was_measured(hunted, tmp_path):
    unrepeatable = "print(open('/dev/urandom', 'rb').read(1)[0] % 150)"
    result = hunted(unrepeatable, "kept = b'x' * (int(input()) << 20); print(0)", "--jobs", 1)
    saved = int((tmp_path / result["largest_case"]).read_text())
    assert 0 < result["worst_megabytes"] - saved < 20


@pytest.mark.slow
def test_a_failure_that_does_not_repeat_is_not_forgotten(hunted):
    sometimes = "import os\nkept = b'x' * (os.urandom(1)[0] < 16) * (100 << 20)\nprint(0)"
    result = hunted(THREE_KINDS, sometimes, "--memory-limit", 50, "--count", 400, exit=1)
    assert result["verdict"] in ("FLAKY", "MLE")  # The first rerun may fail too.


def test_after_the_slowest_the_families_are_ranked_at_a_size_that_all_reached():
    measures = climbed("far", 0.01, 0.03, 0.1, 0.4) + climbed("slow", 0.01, 0.05, 0.3)
    measures += climbed("slowest", 0.01, 0.02, 0.05, 0.9)
    assert common_size(measures, SIZES, {"far", "slow", "never run"}) == Size(1600)
    table = growth_table(measures, {"far", "slow", "slowest"}, SIZES[2:])
    assert [row.family for row in table] == ["slowest", "slow", "far"]


def test_every_spelling_of_a_family_gets_one_name():
    n = Int("N", 1, 9)
    description = Format(n, Tree("tree", n), List("a", n, Int("x", 1, 9)))
    names = FamilyNames(description, [Family.parse("path")])
    spellings = ["tree.shape=path", "star+sorted", "sorted+star", ""]
    given = [names.of(Family.parse(each)) for each in spellings]
    assert given == ["path", "star+sorted", "star+sorted", "random"]


def test_noise_at_the_common_size_does_not_outrank_work_at_a_larger_one():
    measures = climbed("noisy", 0.012, 0.012) + climbed("slow", 0.01, 0.9) + climbed("cut", 0.011)
    table = growth_table(measures, {"noisy", "slow", "cut"}, SIZES)
    assert table[0].family == "slow"


@pytest.mark.parametrize("power", [1, 2])
def test_a_power_law_gives_its_exponent(power):
    times = [0.015 + 0.8 / 4 ** (power * rung) for rung in (3, 2, 1, 0)]
    assert exponent(*times) == pytest.approx(power)


def test_noise_gives_no_exponent():
    random = Random(1)
    for _ in range(500):
        assert exponent(*(random.uniform(0.015, 0.04) for _ in SIZES)) is None
    assert exponent(0.015, 0.09, 0.07, 0.05) is None
    assert exponent(0.015, 0.05, 0.2, 0.016) is None
    assert exponent(0.015, 0.04, 0.9, 0.3) is None


def test_the_table_shows_the_figures_behind_the_margin_wherever_they_rank():
    quick = [Growth(f"quick{rank}", ((10, 0.01, 9.0),), None) for rank in range(8)]
    slow = Growth("slow", ((1, 0.73, 9.0), *((size, 0.01, 9.0) for size in range(2, 9))), None)
    large = Growth("large", ((10, 0.01, 90.0),), None)
    result = SolutionResult(
        Path("a.py"),
        Limits(1, 110),
        worst_seconds=0.73,
        worst_megabytes=90,
        growth=(*quick, slow, large),
        peaks=Peaks(*[Finding(b"", Judgement(Verdict.AC))] * 2, None),
    )
    text = "\n".join("".join(words for words, _ in line) for line in growth_lines(result))
    assert re.search(r"(?s)0\.73 s.*90 MB.*5 more families.*73% of the time.*82% of the", text)
