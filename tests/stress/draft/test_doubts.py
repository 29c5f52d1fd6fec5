import pytest

from stress.draft import Leaning, Mark, Reach, Sample, draft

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


def statement(story="", output="Print the sum.", more=""):
    return (
        f"{story}\nInput\nThe first line has an integer n (1 ≤ n ≤ 99).\n"
        f"The second line has n integers a1, a2, ..., an (1 ≤ ai ≤ 500). {more}\nOutput\n{output}\n"
    )


def test_a_statement_that_was_read_whole_leaves_no_doubt():
    found = draft(statement(more="All values are integers."), SAMPLES)
    assert not found.leans_on(b"2\n500 500\n") and not found.guessed_bounds


@pytest.mark.parametrize("place", ["story", "output", "more"])
def test_a_promise_is_unread_wherever_it_stands(place):
    promise = "It is guaranteed that the robot gets home."
    assert draft(statement(**{place: promise}), SAMPLES).leans_on(b"1\n5\n").unread == (promise,)


def test_a_rule_that_may_be_chance_is_dropped_by_the_wide_draft():
    text = statement("The towers have distinct colours.")
    assert "distinct=True" in draft(text, SAMPLES).description
    wide = draft(text, SAMPLES, reach=Reach.WIDE)
    assert wide.format.parse("2\n5 5\n") and not wide.guessed_bounds
    assert wide.leans_on(b"2\n5 5\n") == Leaning(breaks=("a: no repeats",))
    assert not wide.leans_on(b"2\n5 6\n")


def test_a_flattened_power_is_a_guess_only_above_the_number_as_written():
    found = draft(statement().replace("500", "109"), SAMPLES)
    assert not found.leans_on(b"1\n109\n") and found.leans_on(b"1\n110\n").guesses


def test_a_value_with_no_stated_bound_is_a_guess():
    found = draft(statement().replace("(1 ≤ ai ≤ 500)", ""), SAMPLES, reach=Reach.WIDE)
    assert found.leans_on(b"1\n5\n").guesses and found.guessed_bounds


def test_a_statement_that_gives_nothing_is_named():
    assert "nothing in the statement" in draft("Input\nA poem.", SAMPLES).guesses[0]


@pytest.mark.parametrize(
    ("story", "output", "checker", "has_several"),
    [
        ("A transmission error has probability 0.5.", "Print the mean.", None, False),
        ("", "Print it to within 10^-6.", "float:1e-6", False),
        ("You may print each letter in any case.", "Print YES or NO.", "any-case", False),
        ("", "If there are many answers, print the smallest.", None, False),
        ("If there are many answers, print any.", "Print a path.", None, True),
        ("", "방법이 여럿이면 하나만 골라 출력한다.", None, True),
    ],
)
def test_the_rules_of_judging_are_read_wherever_they_stand(story, output, checker, has_several):
    remarks = draft(statement(story, output), SAMPLES).remarks
    assert (remarks.checker, bool(remarks.several_answers)) == (checker, has_several)


def test_of_several_answers_the_optimum_must_agree():
    output = "On the first line print the minimum number of moves, and then any such moves."
    remarks = draft(statement(output=f"{output} Print any of them."), SAMPLES).remarks
    assert remarks.may_both_be_right(b"2\n1 2\n", b"2\n2 1\n")
    assert not remarks.may_both_be_right(b"2\n1 2\n", b"3\n2 1 1\n")


def test_a_guessed_permutation_never_outgrows_a_stated_bound():
    text = statement(more="It is guaranteed that all is well.").replace("500", "3")
    assert "Permutation" not in draft(text, [Sample("", "3\n2 1 3")]).description


def test_each_sentence_is_marked():
    text = statement("A robot walks.", more="No wall is hit.").replace("(1 ≤ ai ≤ 500)", "")
    marks = [mark for _, mark in draft(text, SAMPLES).sentences]
    assert marks == [None, Mark.READ, Mark.GUESSED, Mark.UNREAD, None]
