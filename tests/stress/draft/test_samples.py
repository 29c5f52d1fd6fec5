"""Drafts from samples alone."""

from random import Random

import pytest

from stress.draft import Reach, Sample, draft
from stress.errors import InvalidInput
from stress.generate import draw
from stress.generate.recipe import Recipe


def drafted(*texts, **options):
    return draft(None, [Sample(str(at), text) for at, text in enumerate(texts)], **options)


@pytest.mark.parametrize(
    ("texts", "layout"),
    [
        (["5\n3 1 4 1 5\n"], "N; a[N]"),
        (["4 2\n9 8 7 6\n1 3\n2 4\n"], "N M; a[N]; M lines of (x y)"),
        (["2\n3\n5 5 6\n4\n1 2 3 9\n"], "T; T tests of (N; a[N])"),
        (["2 3\n1 2 3\n4 5 6\n", "1 2\n7 7\n"], "N M; N lines of (a[M])"),
        (["4\n1 5\n2\n1 7\n2\n"], "Q; Q lines of (1 x or 2)"),
        (["3\n2 5 6\n1 9\n4 1 2 3 4\n"], "N; N lines of (k x[k])"),
        (["7 8\n20 3\n9 9\n0 0\n"], "k lines of (x y)"),
        (["3\n0\n1 7\n2 5 6\n"], "N; N lines of (k x[k])"),
        (["9 4\n1 2\n1 3\n2 5\n3 9\n" * 3 + "0 0\n"], "T tests of (A N; N lines of (x y))"),
        (["2\n" + "#.#\n..#\n" * 9], "T; T tests of (9 lines of (a))"),
        (["7\n30\n20\n", "40\n10\n0\n"], "A; B; C"),
    ],
)
def test_the_layout_is_found(texts, layout):
    assert drafted(*texts).guesses[0].endswith(f"samples: {layout}")


@pytest.mark.parametrize(
    ("sample", "like", "unlike"),
    [
        ("4\n2 4 1 3", "5\n3 1 2 5 4", "4\n1 1 2 3"),
        ("4\n10 20 20 90", "4\n10 12 12 90", "4\n20 10 90 90"),
        ("5\n1 2\n3 1\n3 4\n5 3", "5\n2 3\n1 3\n5 4\n4 1", "5\n1 2\n2 3\n1 3\n4 5"),
        ("9 3\n2 9\n4 4\n1 5", "8 3\n1 8\n2 4\n4 4", "8 3\n1 9\n2 4\n4 4"),
        ("9 3\n2 9\n4 4\n3 5", "8 3\n2 8\n3 4\n4 4", "8 3\n2 8\n3 4\n5 4"),
        ("3 4\nS..#\n.#..\n#..#", "3 4\n....\n....\n.S.#", "3 4\n....\n....\n...#"),
        ("6\n(()())", "6\n()()()", "6\n)(()()"),
        ("3\n5 1 2\n6 8 3", "3\n1 4 2\n7 5 3", "3\n5 1 2\n4 8 3"),
        ("12:30", "12:30", "33:33"),
    ],
)
def test_what_holds_in_the_samples_is_kept(sample, like, unlike):
    parse = drafted(sample).format.parse
    assert parse(like + "\n")
    with pytest.raises(InvalidInput):
        parse(unlike + "\n")


def test_a_draft_for_shrinking_lets_everything_fall():
    found = drafted("4\n900 700 800 700", reach=Reach.LOWER)
    assert found.format.parse("1\n1\n") == {"N": 1, "a": [1]}


def test_a_wide_draft_rises_to_round_bounds_and_keeps_only_likely_orders():
    parse = drafted("3 2 40\n7 15 9", "4 1 50\n2 8 8 5", reach=Reach.WIDE).format.parse
    assert parse("5 4 100\n1 100 1 1 1\n")
    for illegal in ("1 2 40\n7\n", "2 1 101\n1 1\n"):
        with pytest.raises(InvalidInput):
            parse(illegal)


def test_spacing_is_tidied():
    assert drafted("2  \n 5   6\n\n").samples[0].input == "2\n5 6\n"


@pytest.mark.parametrize("seed", range(30))
def test_any_text_gives_a_draft_that_parses_it_and_draws(seed):
    random = Random(seed)
    tokens = random.sample(["0", "1", "2", "3", "-4", "007", "1.5", "ab", '"', "#.", "\\", "é"], 5)
    texts = [
        "1\n"
        + "\n".join(
            " ".join(random.choices(tokens, k=random.randint(0, 3)))
            for _ in range(random.randint(1, 5))
        )
        for _ in range(random.randint(1, 3))
    ]
    found = drafted(*texts)
    assert all(found.format.parse(sample.input) for sample in found.samples)
    assert found.format.parse(found.format.write(draw(found.format, Recipe(seed))))


def test_a_first_line_that_counts_the_answers_counts_tests():
    sample = Sample("", "4\n8\n11010100\n3\n111\n4\n1101\n2\n01\n", "8\n0\n2\n2\n")
    assert next(iter(draft(None, [sample]).layouts)) == "T; T tests of (N; A), A of length N"
