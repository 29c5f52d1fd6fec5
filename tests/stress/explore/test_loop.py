"""Which inputs come next, with workers that run nothing and report made-up costs."""

from collections import Counter
from itertools import count, islice
from types import SimpleNamespace

import pytest

from stress import Format, Graph, Int, Line, List
from stress.explore import Budget, Corpus, Draws, Entry, Feedback, Goal, Loop, Streams
from stress.generate import MAX, Hints, Size, best_families
from stress.workers import Workers

N, M = Int("N", 2, 100_000), Int("M", 1, 200_000)
ROADS = Format(Line(N, M), Graph("roads", N, M, weight=Int("length", 1, 10**9)))
NUMBERS = Format(N, Line(List("a", N, Int("v", 1, 10**9))))


class InProcess(Workers):
    def __init__(self, capacity):
        self.capacity, self._done, self._tickets = capacity, [], count()

    def _submit(self, function, item):
        self._done.append((next(self._tickets), function(None, None, item)))
        return self._done[-1][0]

    def _collect(self, timeout):
        return self._done.pop()  # The latest ends first.

    def _cancel(self):
        self._done.clear()

    close = _cancel


def planned(description, budget, cost=lambda plan: 0.001, capacity=1, size=None):
    """`cost` gives the seconds of one input of a plan."""
    source = SimpleNamespace(
        drawn_from=description, description=description, redraws=False, own_tests=0
    )
    streams = Streams(source, budget, 1, size, Hints())

    def run(_source, _judge, batch):
        plan, entries = batch.plan, [Entry(Goal.EXTREME, batch.number % 7, batch.number, b"1")]
        if isinstance(plan, Draws):
            entries.append(
                Entry(Goal.SLOW, (0, plan.size, plan.family), cost(plan), None, plan.family, 0)
            )
        return SimpleNamespace(feedback=Feedback(entries, cost(plan) * len(plan)))

    loop = Loop(streams, streams.for_faults(), budget)
    return (batch.plan for batch, _ in loop.run(InProcess(capacity), run, lambda it: it, bool))


def at_maximum(plans):
    return [plan.family for plan in plans if isinstance(plan, Draws) and plan.size == MAX]


def test_a_counted_search_plans_its_count_and_the_same_inputs_for_any_workers():
    one, many = (list(planned(NUMBERS, Budget(steps=9_000), capacity=jobs)) for jobs in (1, 7))
    assert one == many
    assert sum(map(len, one)) == 9_000


@pytest.mark.parametrize(("steps", "least", "most"), [(50, 9, 65), (300, 200, 20_000)])
def test_a_short_count_reaches_the_sizes_that_it_can_afford(steps, least, most):
    plans = planned(NUMBERS, Budget(steps=steps))
    assert least <= max(plan.size.scale for plan in plans if isinstance(plan, Draws)) <= most


def test_no_seed_is_used_twice():
    plans = planned(NUMBERS, Budget(steps=9_000))
    seeds = Counter(seed for plan in plans for seed in getattr(plan, "seeds", ()))
    assert max(seeds.values()) == 1


def test_every_best_family_reaches_the_maximum_size():
    families = at_maximum(islice(planned(ROADS, Budget(30)), 3_000))
    assert set(best_families(ROADS)) <= set(families)


def test_a_family_that_is_slow_in_its_trial_goes_to_the_maximum_size_early():
    slow = best_families(ROADS)[-1]

    def cost(plan):
        return 0.2 if getattr(plan, "family", None) == slow else 0.001

    families = at_maximum(islice(planned(ROADS, Budget(30), cost), 3_000))
    assert families.index(slow) < len(best_families(ROADS)) / 2


@pytest.mark.parametrize(("late", "climbs"), [(0, True), (11, False)])
def test_a_search_that_is_late_goes_straight_to_the_maximum_size(late, climbs):
    budget = Budget(60)
    budget.excuse(-late)
    plans = islice(planned(NUMBERS, budget), 2_000)
    rung = Size(25_000)
    assert any(getattr(plan, "size", None) == rung for plan in plans) is climbs


def test_the_corpus_varies_each_of_its_best_in_turn():
    corpus = Corpus()
    for kind in range(8):
        corpus.offer(Entry(Goal.EXTREME, kind, 1, b"worse"))
        corpus.offer(Entry(Goal.EXTREME, kind, 1.2, b"%d" % kind))
    parents = [each.parent for _ in range(2) for each in corpus.parents(Goal.EXTREME, 40)]
    assert sorted(parents) == [b"%d" % kind for kind in range(8)]
