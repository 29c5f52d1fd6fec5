"""Turns a problem and its solutions into tests. Loaded by every pytest run, so it imports late.

@pytest.mark.stress("fire", "sol.cpp", "sol.py", count=500, seeds=4)
def test_fire(stress_check):
    stress_check()
"""

from collections.abc import Callable

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "stress(problem, *solutions, count=300, seeds=2, size=None, store='regressions'): "
        "run the test once per solution and saved case, and once per solution and seed",
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    mark = metafunc.definition.get_closest_marker("stress")
    # Other projects use a `stress` marker of their own, for load tests.
    if mark is not None and "stress_check" in metafunc.fixturenames:
        from stress.errors import StressError
        from stress.pytest_checks import checks

        try:
            found = checks(metafunc.definition, *mark.args, **mark.kwargs)
        except StressError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        metafunc.parametrize("stress_check", found.values(), ids=list(found), indirect=True)


@pytest.fixture
def stress_check(request: pytest.FixtureRequest) -> Callable[[], None]:
    """Call it to run this test's saved case or seeded search. It fails with the counterexample."""
    if not hasattr(request, "param"):
        pytest.fail("stress_check needs @pytest.mark.stress(problem, *solutions)", pytrace=False)
    check: Callable[[], None] = request.param
    return check
