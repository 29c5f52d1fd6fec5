from random import Random

import pytest

from stress.describe.shapes.collisions import Layout, colliding
from stress.describe.shapes.hacks import QUICKSORTS, hack_named, worst_for_quicksort
from stress.describe.shapes.sequences import organ_pipe
from stress.errors import DescriptionError

P, Q = 10**9 + 7, 998_244_353
LENGTH = 300


def hash_of(values, base, modulus):
    total = 0
    for value in values:
        total = (total * base + value) % modulus
    return total


@pytest.mark.parametrize(
    ("hashes", "letters", "length"),
    [
        (((31, P),), 26, 8),
        (((31, P),), 2, 24),
        (((131, 2**64),), 26, 14),
        (((256, 2**64),), 26, 14),
        (((10, Q),), 10, 10),
        (((31, P), (37, P)), 26, 14),
        (((911_382_323, 2**61 - 1),), 2, 4096),
        (((31, P), (37, Q)), 2, 600),
        (((31, P), (37, Q), (41, P + 2)), 26, 20),
    ],
)
def test_short_words_collide_whichever_way_they_are_hashed(hashes, letters, length):
    def words(style, length):
        made = {
            tuple(colliding(hashes, Layout(style), Random(s), length, 97, 96 + letters))
            for s in range(9)
        }
        assert len(made) > 1
        assert all(
            len(word) == length and set(word) <= set(range(97, 97 + letters)) for word in made
        )
        return made

    def count(words):
        return len({tuple(hash_of(word, *each) for each in hashes) for word in words})

    assert count(words(1, length)) == 1
    assert count(word[::-1] for word in words(2, length)) == 1
    both_ways = words(0, 4 * length)
    assert count(both_ways) == count(word[::-1] for word in both_ways) == 1


def test_a_word_that_is_too_short_to_collide_is_not_made():
    assert colliding(((31, P),), Layout(1), Random(0), 3, 0, 25) is None


def hoare(a, low, high, at):
    pivot, i, j = a[at], low, high
    while i <= j:
        while a[i] < pivot:
            i += 1
        while a[j] > pivot:
            j -= 1
        if i <= j:
            a[i], a[j], i, j = a[j], a[i], i + 1, j - 1
    return j, i


def lomuto_at_the_end(a, low, high, at):
    a[at], a[high], border = a[high], a[at], low
    for i in range(low, high):
        if a[i] < a[high]:
            a[i], a[border], border = a[border], a[i], border + 1
    a[border], a[high] = a[high], a[border]
    return border - 1, border + 1


def lomuto_at_the_front(a, low, high, at):
    a[at], a[low], border = a[low], a[at], low
    for i in range(low + 1, high + 1):
        if a[i] < a[low]:
            a[i], a[border + 1], border = a[border + 1], a[i], border + 1
    a[border], a[low] = a[low], a[border]
    return border - 1, border + 1


def into_new_lists(a, low, high, at):
    pivot, part = a[at], a[low : high + 1]
    less = [each for each in part if each < pivot]
    a[low : high + 1] = [*less, pivot, *(each for each in part if each > pivot)]
    return low + len(less) - 1, low + len(less) + 1


def middle(a, low, at, high):
    return at


def median(a, *places):
    return sorted(places, key=a.__getitem__)[1]


def median_sorted_in_place(a, low, at, high):
    if low < at < high:
        a[low], a[at], a[high] = sorted((a[low], a[at], a[high]))
    return at


@pytest.mark.parametrize("rounds_up", [0, 1])
@pytest.mark.parametrize("choose", [middle, median, median_sorted_in_place])
@pytest.mark.parametrize(
    "partition", [hoare, lomuto_at_the_end, lomuto_at_the_front, into_new_lists]
)
def test_each_usual_quicksort_is_quadratic_on_some_shape(partition, choose, rounds_up):
    def steps(a):
        total, waiting = 0, [(0, len(a) - 1)]
        while waiting:
            low, high = waiting.pop()
            if low < high:
                at = choose(a, low, (low + high + rounds_up) // 2, high)
                end, start = partition(a, low, high, at)
                total, waiting = total + high - low, [*waiting, (low, end), (start, high)]
        assert a == sorted(a)
        return total

    lists = [
        worst_for_quicksort(n, Layout(0), Random(0), LENGTH, 1, LENGTH) for n in range(QUICKSORTS)
    ]
    assert all(sorted(each) == list(range(1, LENGTH + 1)) for each in lists)
    lists.append(organ_pipe(Random(0), LENGTH, 1, 10**9))
    assert any(steps(each) > LENGTH**2 / 5 for each in lists)


@pytest.mark.parametrize(
    "option",
    ["anti-quicksort:12", "anti-hash:31", "anti-hash:31/0", f"anti-hash:3/{2**64},5/{2**64},7/{P}"],
)
def test_a_hack_that_cannot_be_made_is_refused_by_name(option):
    with pytest.raises(DescriptionError, match=option):
        hack_named(option)
