import pytest

from stress.load.package.opening import load_package
from stress.load.package.scores import UNREAD

SMALL = {"data/secret/a/1.in": "3\n", "data/secret/a/1.ans": "6 Twice\n"}
NEW = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}"
GROUPS = {
    **SMALL,
    "data/secret/a/test_group.yaml": "max_score: 30",
    "data/secret/big/test_group.yaml": "{max_score: 70, require_pass: secret/a}",
}


def test_a_group_has_its_points_and_the_tests_that_it_depends_on(package):
    small, big = load_package(package(NEW, GROUPS)).scores
    assert (small.name, small.points, small.tests) == ("a", 30, {"secret/a/1"})
    assert (big.points, big.tests) == (70, {"secret/a/1", "secret/big/1"})


@pytest.mark.parametrize(("flags", "points"), [("min", [30, 30]), ("sum", [])])
def test_a_legacy_group_is_read_only_if_it_gives_all_or_nothing(package, flags, points):
    own = f"{{accept_score: 30, grader_flags: {flags}}}"
    groups = {f"data/secret/{name}/testdata.yaml": own for name in ("a", "big")}
    loaded = load_package(package("type: scoring", SMALL | groups))
    assert [each.points for each in loaded.scores] == points
    assert (UNREAD in loaded.notices) == (not points)


@pytest.mark.slow
def test_replay_and_score_hold_a_submission_to_its_points(package, report):
    package(NEW, GROUPS | {"submissions/submissions.yaml": "'*/b.py': {score: 70}"})
    replayed = report("replay", "double", "--as-filed", exit=1)
    assert [each["not_as_filed"] for each in replayed["results"]] == [
        None,
        "b.py is filed with 70 points, but gets 30.",
    ]
    assert "b.py gets 30 points, from a." in replayed["notices"]
    right, wrong = report("score", "double", exit=1)["results"]
    assert (right["points"], wrong["subtasks"]) == (100, {"a": 30, "big": 0})
