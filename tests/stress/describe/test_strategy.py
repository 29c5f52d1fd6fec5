import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st

from stress import Format, List
from tests.stress.describe.descriptions import DESCRIPTIONS, N, W

SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)


@pytest.mark.parametrize("name", DESCRIPTIONS)
@settings(SEEDED, max_examples=10)
@given(st.data())
def test_any_description_is_a_strategy_of_valid_inputs(name, data):
    fmt = DESCRIPTIONS[name]
    values = data.draw(fmt.strategy())
    assert fmt.parse(fmt.write(values)) == values


def test_hypothesis_shrinks_both_counts_and_values():
    strategy = Format(N, List("a", N, W)).strategy()
    found = find(strategy, lambda values: max(values["a"]) >= 40, settings=SEEDED)
    assert found == {"N": 1, "a": [40]}
