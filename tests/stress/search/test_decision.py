"""The rule that turns facts into a failure, AC or UNSURE."""

from dataclasses import fields, replace

import pytest

from stress.errors import StressError
from stress.explain.questions import cure, question
from stress.save import Replies, input_key, output_key, rule_key
from stress.search import Doubt, Grounds, Tried, Unknown, decide
from stress.search.ties import Ties
from stress.verdict import Verdict

KEYED = Grounds(input_key=input_key(b"1"), output_key=output_key(b"1", b"2"))
DOUBTFUL_GROUNDS = {
    "breaks": (("a is distinct",), Unknown.RULE),
    "guesses": (("1 <= a <= 9",), Unknown.LEGALITY),
    "unread": (("An answer exists.",), Unknown.LEGALITY),
    "is_models_input": (True, Unknown.MODELS_INPUT),
    "is_models_output": (True, Unknown.MODELS_OUTPUT),
    "dispute": (("a.py", "b.py"), Unknown.DISPUTE),
    "is_from_other_source": (True, Unknown.OTHER_SOURCE),
    "several_answers": ("Print any.", Unknown.SEVERAL_ANSWERS),
    "other_checker": ("--checker any-case", Unknown.OTHER_CHECKER),
    "sides": (("a.py", "b.py"), Unknown.WHO_IS_RIGHT),
    "answer_fault": ("line 3 of brute.c", Unknown.ANSWER_FAULT),
    "is_limit_guessed": (True, Unknown.LIMIT),
    "lacks_pypy": (True, Unknown.PYPY),
    "is_repeated": (False, Unknown.NOT_REPEATED),
    "is_confirmed": (False, Unknown.NOT_CONFIRMED),
}
WEAK_PASSES = [
    (Tried(judged_outputs=False), Unknown.ANSWERS),
    (Tried(saved_cases_left=3), Unknown.SAVED_CASES),
    (Tried(own_tests_left=2), Unknown.OWN_TESTS),
    (Tried(needs_guessed_limit=True), Unknown.LIMIT),
    (Tried(lacking="Two tests are absent."), Unknown.PACKAGE),
    (Tried(guessed_bounds=("n <= 9",)), Unknown.BOUNDS),
    (Tried(distinct=4, needed=10), Unknown.MORE_INPUTS),
    (Tried(one_sided_at="size 32"), Unknown.WHERE),
    (Tried(reached_maximum=False), Unknown.MAXIMUM),
]


def test_every_fact_about_a_failure_has_a_case_here():
    names = {each.name for each in fields(Grounds)} - {"input_key", "output_key"}
    assert names == set(DOUBTFUL_GROUNDS)


@pytest.mark.parametrize("name", DOUBTFUL_GROUNDS)
def test_each_missing_proof_makes_a_failure_a_question(name):
    value, unknown = DOUBTFUL_GROUNDS[name]
    verdict, doubt = decide(Verdict.WA, replace(KEYED, **{name: value}), Tried())
    assert (verdict, doubt.unknown) == (Verdict.UNSURE, unknown)


@pytest.mark.parametrize(("tried", "unknown"), WEAK_PASSES)
def test_what_weakens_a_pass_leaves_a_failure_alone(tried, unknown):
    verdict, doubt = decide(Verdict.AC, Grounds(), tried)
    assert (verdict, doubt.unknown) == (Verdict.UNSURE, unknown)
    assert decide(Verdict.RE, Grounds(), tried) == (Verdict.RE, None)


@pytest.mark.parametrize("unknown", Unknown)
def test_every_doubt_has_a_question_and_a_cure(unknown):
    doubt = Doubt(unknown, ("{braces}",))
    assert "?" in question(doubt) and cure(doubt).endswith(".")


@pytest.mark.parametrize("name", list(DOUBTFUL_GROUNDS)[:8])
@pytest.mark.parametrize("is_yes", [True, False])
def test_a_stored_reply_settles_its_question(tmp_path, name, is_yes):
    grounds = replace(KEYED, **{name: DOUBTFUL_GROUNDS[name][0]})
    Replies(tmp_path).add(decide(Verdict.WA, grounds, Tried())[1].keys[:1], is_yes)
    assert grounds.after(Replies(tmp_path)) == (KEYED if is_yes else None)


def test_only_denied_rules_are_kept_as_rules(tmp_path):
    Replies(tmp_path).add([rule_key("a is sorted"), input_key(b"1")], False)
    Replies(tmp_path).add([rule_key("a is distinct")], True)
    assert Replies(tmp_path).rules == ["a is sorted"]


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "replies": {"a": "yes"}}'])
def test_damaged_replies_are_named(tmp_path, text):
    (tmp_path / "replies.json").write_text(text)
    with pytest.raises(StressError, match=r"replies\.json is damaged"):
        Replies(tmp_path)


class Printing:
    makes_inputs = True

    def __init__(self, text_of):
        self._text_of = text_of

    def make(self, recipes):
        return [type("Case", (), {"text": self._text_of(each.seed).encode()}) for each in recipes]


@pytest.mark.parametrize(
    ("text_of", "tied", "is_usual"),
    [
        (lambda s: f"3\n{s + 10} {s + 20} {s + 30}\n", "2\n1 1\n", False),
        (lambda s: f"3\n{s + 10} {s + 20} {s % 50 + 10}\n", "2\n1 1\n", True),
        (lambda s: f"3\n{s + 10} {s + 20} {s + 30}\n", "2\n2 1\n", True),
        (lambda s: f"2\nann{s} 1\nbob{s} 1\n", "2\na 1\na 2\n", False),
        (lambda s: f"2\nann{s} 1\nbob{s} 1\n", "2\na 1\nb 1\n", True),
        (lambda s: f"3\n{s} 0\n{s} 1\n{s + 1} 1\n", "2\n0 1\n0 1\n", False),
    ],
)
def test_a_tie_is_usual_only_where_the_generator_prints_one(text_of, tied, is_usual):
    assert Ties(Printing(text_of), text_of(77).encode()).are_usual_in(tied.encode()) == is_usual
