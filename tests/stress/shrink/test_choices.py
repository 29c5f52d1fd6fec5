from contextlib import closing
from itertools import pairwise

import pytest

from stress.run import build, load_toolchain
from stress.run.scripts import Generator
from stress.shrink.choices import shrink_choices
from stress.shrink.choices_search import text_key, weight
from tests.benchmarks.generator_shapes import plain


@pytest.fixture
def shrink(tmp_path):
    """Each text on the way down from the first failing seed's."""

    def shrink(source, fails):
        path = tmp_path / "gen.py"
        path.write_text("from random import *\n" + source)
        with closing(Generator(build(path, load_toolchain(tmp_path), trusted=True), ())) as made:
            recording = made.record(next(s for s in range(999) if fails(made.generate([s])[0])))
            return [recording.text, *shrink_choices(made, recording, fails)]

    return shrink


def numbers(text):
    return [int(token) for token in text.split()]


@pytest.mark.parametrize("shape", plain.SHAPES, ids=lambda shape: shape.name)
def test_each_shape_shrinks_to_its_smallest_size(shape):
    assert shape.fails(shape.smallest_text)
    with closing(shape.generator()) as generator:
        text, runs = shape.shrink(generator, trial=0)
    assert shape.fails(text)
    assert shape.size(text) == shape.size(shape.smallest_text)
    assert runs < 4000


def test_every_step_is_simpler_and_every_candidate_keeps_the_generators_rules(shrink):
    def fails(text):
        n, *values = numbers(text)
        assert n == len(values) >= 3
        assert values == sorted(set(values))
        assert all(value % 2 for value in values)
        return values[-1] - values[0] > 100

    steps = shrink("n = randint(3, 30); print(n, *sorted(sample(range(5, 999, 2), n)))", fails)
    assert all(text_key(later) < text_key(earlier) for earlier, later in pairwise(steps))
    assert steps[-1] == b"3 5 7 107\n"


def test_values_go_to_the_boundary_nearest_zero(shrink):
    def fails(text):
        low, high, _ = numbers(text)
        return low <= -1234 and high >= 567_890

    steps = shrink("print(*[randint(-10**9, 10**9) for _ in range(3)])", fails)
    assert steps[-1] == b"-1234 567890 0\n"


def test_a_higher_choice_wins_where_it_prints_less(shrink):
    steps = shrink("n = choice([40, 20, 2, 9]); print(*[0] * n)", lambda text: len(text) > 0)
    assert steps[-1] == b"0 0\n"


def test_a_huge_input_needs_few_runs(shrink):
    run = []

    def fails(text):
        run.append(text)
        return max(numbers(text)[1:]) > 9990

    steps = shrink("n = randint(1, 20_000); print(n, *choices(range(10**4), k=n))", fails)
    assert steps[-1] == b"1 9991\n"
    assert len(run) < 200


def test_a_spent_budget_ends_the_search(shrink):
    run = []

    def fails(text):
        run.append(text)
        if len(run) == 5:
            raise TimeoutError
        return len(run) == 1

    with pytest.raises(TimeoutError):
        shrink("print(*[randint(1, 99) for _ in range(30)])", fails)


def test_a_number_weighs_one_and_a_word_its_length():
    assert weight(b"2 -300 1.25\n#..#\nab1\n") == 10
