"""Edits of a text whose rules only a validator knows."""

from random import Random

from stress.generate import grown, near, widened

SAMPLE = "9 4\nopen 1\nask 3 4\nshut 1\nask 2 5\n"


def accepts(text):
    """A door must be open before it is shut, and shut before it is opened."""
    try:
        (doors, count), *events = (line.split() for line in text.splitlines())
        opened = set()
        for word, *numbers in events:
            assert len(numbers) == {"ask": 2, "open": 1, "shut": 1}[word]
            assert all(1 <= int(each) <= int(doors) for each in numbers)
            assert word == "ask" or (numbers[0] in opened) == (word == "shut")
            opened ^= set() if word == "ask" else {numbers[0]}
        return len(events) == int(count)
    except (AssertionError, KeyError, ValueError):
        return False


def test_neighbours_keep_a_rule_with_state_and_differ_in_length():
    found = {near(SAMPLE, Random(seed), accepts) for seed in range(200)} - {None}
    assert all(map(accepts, found)) and len(found) > 50
    assert {3, 4, 5} <= {int(text.split()[1]) for text in found}


def test_growing_mends_the_count_and_makes_new_values():
    found = [text for seed in range(40) if (text := grown(SAMPLE, Random(seed), accepts, 500))]
    assert all(map(accepts, found))
    assert max(len(set(text.splitlines())) for text in found) > 400


def test_widening_raises_a_bound_and_then_the_values_under_it():
    words = widened("9 2\nask 3 4\nask 2 5\n", Random(1), accepts, [7, 100_000]).split()
    assert words[:2] == ["100000", "2"]
    assert all(int(word) > 9 for word in words[2:] if word != "ask")


def test_copies_that_would_pass_a_bound_repeat_instead():
    start = SAMPLE.replace("9", "300")
    found = [grown(start, Random(seed), accepts, 2_000) or "" for seed in range(10)]
    assert any(
        text.count("\n") > 2_000 and 90 < len(set(text.splitlines())) < 120 for text in found
    )
