import pytest

from stress.explore import answer_kind


@pytest.mark.parametrize(
    ("answer", "kind", "magnitude"),
    [
        (b"42\n", "10 to 99", 42),
        (b"42.5\n", "10 to 99", 42.5),
        (b"0.25\n", "between 0 and 1", 0.25),
        (b"0.000\n", "0", 0),
        (b"-2.5\n", "negative", 2.5),
        (b"-1\n", "-1", 1),
        (b"1 2\n", "1 to 9 tokens", 2),
    ],
)
def test_answers_are_classed_by_their_size(answer, kind, magnitude):
    assert answer_kind(answer) == (kind, magnitude)
