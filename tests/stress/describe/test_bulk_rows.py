"""Rows are checked a column at a time, and that agrees with checking them one by one."""

from itertools import product

import pytest

from stress import Format, Int, InvalidInput, Line, Min, Queries
from stress.describe import bounds_touched

N = Int("N", 1, 4)
L = Int("l", 1, N)
R = Int("r", L + 1, N)
EVENTS = Format(
    Line(N, Q := Int("Q", 1, 9)), Queries("events", Q, (1, L, R, Int("m", L, Min(2 * L, R))), (2,))
)


@pytest.mark.parametrize("other", ["2", "1 1 3 2"])
def test_a_column_that_follows_others_is_held_to_each_row(other):
    for left, right, middle in product(range(6), repeat=3):
        text = f"4 2\n{other}\n1 {left} {right} {middle}\n"
        if 1 <= left < right <= 4 and left <= middle <= min(2 * left, right):
            values = EVENTS.parse(text)
            assert values["events"][1] == (1, left, right, middle)
            touched = bounds_touched(EVENTS, values)
            assert ("r = l + 1" in touched) == (right == left + 1)
            assert ("m = l" in touched) == (middle == left)
        else:
            with pytest.raises(InvalidInput, match="line 3"):
                EVENTS.parse(text)
