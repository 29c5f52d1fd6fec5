from stress.draft import Reach, Sample, draft

SAMPLES = [Sample("1", "3\n5 2 9\n"), Sample("2", "4\n7 1 3 8\n")]


def test_a_sample_leans_on_nothing():
    assert not draft(None, SAMPLES).leans_on(b"3\n5 2 9\n")


def test_a_rule_that_the_user_confirms_is_kept_at_every_reach():
    leaning = draft(None, SAMPLES).leans_on(b"3\n5 5 9\n")
    assert leaning.guesses
    assert leaning.breaks == ("a: no repeats",)
    for reach in Reach:
        drafted = draft(None, SAMPLES, reach=reach, kept=leaning.breaks)
        assert "distinct=True" in drafted.description
        assert not any("no repeats" in guess for guess in drafted.guessed_bounds)
