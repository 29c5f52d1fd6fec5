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


def test_what_the_story_says_of_a_number_is_asked_about():
    even = [Sample("1", "4\n7 1 3 8\n"), Sample("2", "2\n5 2\n")]
    found = draft(statement("Here n is divisible by 2."), even, reach=Reach.WIDE)
    assert found.leans_on(b"1\n5\n").breaks == ("n % 2 == 0",)
    assert not draft(statement(), even, reach=Reach.WIDE).leans_on(b"1\n5\n")


def test_long_permutations_in_the_samples_are_no_chance():
    text = statement().replace("500", "n")
    long = [Sample("1", "6\n4 2 6 3 1 5\n"), Sample("2", "7\n2 3 4 7 6 5 1\n")]
    assert draft(text, long).leans_on(b"2\n1 1\n").breaks == ("a: a permutation",)
    assert not draft(text, [Sample("1", "3\n2 3 1\n")]).leans_on(b"2\n1 1\n")


def test_words_of_one_length_on_every_line_are_no_chance():
    text = (
        "Input\nt lines follow (1 ≤ t ≤ 9), each with binary strings a and b (1 ≤ |a|, |b| ≤ 50)."
    )
    found = draft(text, [Sample("1", "3\n01 11\n0101 0011\n00111 01111\n")])
    assert "b_length == a_length" in found.leans_on(b"1\n01 011\n").breaks


def test_a_bound_on_one_words_length_is_tried_for_the_others():
    text = "Input\nThe first line has a string a. The second line has a string b. "
    text += "Their length does not exceed 700."
    wide = draft(text, [Sample("1", "abc\nbb\n")], reach=Reach.WIDE)
    assert wide.format.parse(f"{'a' * 700}\n{'b' * 700}\n")


def test_samples_may_stand_in_fences_that_name_them():
    text = "## Input\nOne integer n (1 ≤ n ≤ 9).\n\n```input1\n4\n```\n\n```output1\n8\n```\n"
    assert [(each.input, each.answer.strip()) for each in draft(text).samples] == [("4\n", "8")]
