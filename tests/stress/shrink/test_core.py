"""What holds of every shrinker, whatever the fault."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stress import Format, Int, InvalidInput, Line, List
from stress.describe import weight
from stress.explore import Budget, BudgetSpent
from stress.run import Choices, Draw, Recording
from stress.shrink import (
    Predicate,
    shrink_described,
    shrink_draws,
    shrink_text,
)
from stress.shrink.numbers import lower
from stress.shrink.order import described_tie_break, text_tie_break, text_weight

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=25)
N = Int("N", 1, 40)
ARRAY = Format(N, Line(List("a", N, Int("x", -99, 99))))
arrays = st.lists(st.integers(-99, 99), min_size=1, max_size=40)


def written(a):
    return ARRAY.write({"N": len(a), "a": a}).encode()


def items(text):
    return ARRAY.parse(text.decode())["a"]


def is_legal(text):
    try:
        return written(items(text)) == text
    except InvalidInput:
        return False


def replay(choices):
    """A source of arrays that is no program at all."""
    filler, draws = Random(choices.filler), []
    queues = [iter([d.value for d in choices.draws if d.site == site]) for site in (0, 1)]

    def draw(site, low, high):
        value = min(max(next(queues[site], filler.randint(low, high)), low), high)
        draws.append(Draw(site, low, high, value))
        return value

    a = [draw(1, -99, 99) for _ in range(draw(0, 1, 40))]
    return Recording(written(a), Choices(0, tuple(draws)))


def by_description(a, fails, keep):
    shrink_described(ARRAY, written(a), fails, keep, seed=1)


def by_draws(a, fails, keep):
    draws = (Draw(0, 1, 40, len(a)), *(Draw(1, -99, 99, x) for x in a))
    shrink_draws(replay, replay(Choices(0, draws)), fails, keep)


def by_validator(a, fails, keep):
    shrink_text(written(a), is_legal, fails, keep)


def key(shrinker, text):
    if shrinker is by_description:
        values = ARRAY.parse(text.decode())
        return weight(ARRAY, values), described_tie_break(ARRAY, values)
    return text_weight(text), text_tie_break(text)


each_shrinker = pytest.mark.parametrize("shrinker", [by_description, by_draws, by_validator])


@each_shrinker
@SEEDED
@given(arrays, st.integers(0, 99), st.sampled_from([0.02, 0.2, 0.9]), st.integers(1, 150))
def test_any_fault_gives_legal_failing_ever_simpler_steps_within_the_budget(
    shrinker, a, seed, chance, budget
):
    def is_faulty(text):
        return Random(b"%d %s" % (seed, text)).random() < chance

    def shrunk():
        steps, run = [], []
        fails = Predicate.of(lambda text: run.append(text) or is_faulty(text), Budget(steps=budget))
        with suppress(BudgetSpent):
            shrinker(a, fails, steps.append)
        return steps, run

    steps, run = shrunk()
    assert all(map(is_legal, run))
    assert len(set(run)) == len(run) < budget + 32  # The last batch may overrun.
    assert all(map(is_faulty, steps))
    keys = [key(shrinker, text) for text in [written(a), *steps]]
    assert all(later < earlier for earlier, later in pairwise(keys))
    assert shrunk() == (steps, run)


@each_shrinker
@SEEDED
@given(arrays, st.integers(0, 39), st.integers(1, 99))
def test_one_item_past_a_threshold_is_isolated_and_lowered_to_it(shrinker, a, place, least):
    a[place % len(a)] = 99
    steps = [written(a)]
    shrinker(a, Predicate.of(lambda text: max(items(text)) >= least), steps.append)
    assert items(steps[-1]) == [least]


@each_shrinker
@pytest.mark.parametrize("runs", [1, 7, 30, 90])
def test_no_run_starts_after_the_deadline(shrinker, runs):
    batches = []

    def run(cases):
        batches.append(cases)
        if len(batches) == runs:
            fails.budget.seconds = 0
        return [False] * len(cases)

    fails = Predicate(run)
    with pytest.raises(BudgetSpent):
        shrinker(list(range(20, 60)), fails, print)
    assert len(batches) == runs


@settings(SEEDED, max_examples=200)
@given(st.integers(0, 10**18), st.integers(1, 10**18))
def test_a_number_comes_down_to_any_threshold_in_few_tries(least, excess):
    tried = []
    lower(lambda value: tried.append(value) or value >= least, least + excess)
    assert min(value for value in tried if value >= least) == least
    assert len(tried) < 85


def test_simpler_means_lighter_and_then_nearer_to_zero():
    order = [[5], [0, 0], [0, 1], [1, 0], [-1, 0], [0, 2]]
    keys = [key(by_description, written(a)) for a in order]
    assert all(before < after for before, after in pairwise(keys))
