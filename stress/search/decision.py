"""The one place that chooses among a failure, AC and UNSURE.

The rest of a run only collects facts: `Grounds` for a failure, and `Tried` for a pass.
`explain/questions.py` puts a `Doubt` into words.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from stress.save import Replies, rule_key
from stress.verdict import Verdict

#: A pass needs this many different inputs, unless `--count` asks for fewer or no more exist.
FEWEST_INPUTS = 5
#: If the time ran out before this many, the search was too slow to tell much.
FEWEST_INPUTS_IN_TIME = 50


class Unknown(Enum):
    """A fact that a verdict needs, and that nothing has shown."""

    # These are about a failure.
    RULE = auto()
    LEGALITY = auto()
    MODELS_INPUT = auto()
    MODELS_OUTPUT = auto()
    MODELS_BOTH = auto()
    OTHER_SOURCE = auto()
    DISPUTE = auto()
    SEVERAL_ANSWERS = auto()
    OTHER_CHECKER = auto()
    WHO_IS_RIGHT = auto()
    ANSWER_FAULT = auto()
    LIMIT = auto()
    PYPY = auto()
    NEAR_LIMIT = auto()
    NOT_REPEATED = auto()
    NOT_CONFIRMED = auto()
    # These are about a pass.
    ANSWERS = auto()
    SAVED_CASES = auto()
    DAMAGED_CASES = auto()
    OWN_TESTS = auto()
    PACKAGE = auto()
    BOUNDS = auto()
    MORE_INPUTS = auto()
    WHERE = auto()
    MAXIMUM = auto()


@dataclass(frozen=True)
class Doubt:
    unknown: Unknown
    #: What the question is about, such as a rule, or the names of programs.
    subjects: tuple[str, ...] = ()
    #: The claims that "yes" confirms. "No" denies the first. With none, only an edit settles it.
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Grounds:
    """What a failure rests on. The defaults are those of a proven one."""

    #: For a drafted input: the samples' rules that it breaks, the guesses that it needs, and the
    #: unread sentences that it may break.
    breaks: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    #: Only a model's description allows the input; only its code says that the output is wrong.
    is_models_input: bool = False
    is_models_output: bool = False
    #: It was saved from a source of inputs that this run does not have.
    is_from_other_source: bool = False
    #: The groups of accepted submissions that disagree on it.
    dispute: tuple[str, ...] = ()
    #: The statement's sentence that allows several answers, where no checker was given.
    several_answers: str = ""
    #: The checker under which its stored answer was saved, where this run has another.
    other_checker: str = ""
    #: Two groups of trusted programs or files that give different answers.
    sides: tuple[str, ...] = ()
    #: An overflow or the like in the reference, which may or may not have changed its answer.
    answer_fault: str = ""
    #: It passes within a limit that some judges have, and nobody has stated the real one.
    is_limit_guessed: bool = False
    #: It was too slow on CPython, under a limit that is meant for PyPy.
    lacks_pypy: bool = False
    #: Whether fresh runs showed the failure again.
    is_repeated: bool = True
    #: False for a TLE that the time did not allow to be run again.
    is_confirmed: bool = True
    #: The claims that the input is legal, and that the output is wrong.
    input_key: str = ""
    output_key: str = ""

    @property
    def doubts_input(self) -> bool:
        is_drafted = self.breaks or self.guesses or self.unread or self.is_models_input
        return bool(is_drafted or self.is_from_other_source or self.dispute)

    def after(self, replies: Replies) -> "Grounds | None":
        """Remove what the user has settled. Return None if they said that it is no fault."""
        rules = {rule: replies.get(rule_key(rule)) for rule in self.breaks}
        is_legal, is_wrong = replies.get(self.input_key), replies.get(self.output_key)
        grounds = replace(self, breaks=tuple(rule for rule in rules if rules[rule] is None))
        if is_legal:
            grounds = replace(grounds, breaks=(), guesses=(), unread=(), is_from_other_source=False)
            grounds = replace(grounds, is_models_input=False, dispute=())
        elif False in rules.values() or (is_legal is False and self.doubts_input):
            return None
        if is_wrong is None:
            return grounds
        settled = replace(grounds, several_answers="", other_checker="", sides=(), answer_fault="")
        return replace(settled, is_models_output=False) if is_wrong else None


@dataclass(frozen=True)
class Tried:
    """What a pass rests on. The defaults are those of a sure one."""

    #: Whether enough outputs were judged, or the user wants only crashes and limits.
    judged_outputs: bool = True
    saved_cases_left: int = 0
    #: A sentence on the tests or generators that a package lists, and that could not be used.
    lacking: str = ""
    #: The guesses of a draft that may keep its inputs narrower than the problem.
    guessed_bounds: tuple[str, ...] = ()
    #: The number of different inputs, and the number that a pass needs.
    distinct: int = 0
    needed: int = 0
    #: The size at which a `where` function refused every random input.
    one_sided_at: str = ""
    #: False if the largest size is known, was asked for, and was not run.
    reached_maximum: bool = True
    #: The saved cases that were to be run, and could not be read.
    damaged_cases: tuple[str, ...] = ()
    #: How many of a package's tests the time did not allow.
    own_tests_left: int = 0
    #: It passed a limit that is only a generous guess, and would break the usual one.
    needs_guessed_limit: bool = False


def decide(seen: Verdict, grounds: Grounds, tried: Tried) -> tuple[Verdict, Doubt | None]:
    """Choose the verdict, and any question. `seen` is the failure that a run showed, or AC."""
    doubt = _about_a_pass(tried) if seen is Verdict.AC else _about_a_failure(seen, grounds)
    return Verdict.UNSURE if doubt else seen, doubt


def _about_a_failure(seen: Verdict, grounds: Grounds) -> Doubt | None:
    legal, wrong = (grounds.input_key,), (grounds.output_key,)
    if not grounds.is_confirmed:
        return Doubt(Unknown.NOT_CONFIRMED)
    if not grounds.is_repeated:
        return Doubt(Unknown.NEAR_LIMIT if seen.kind is Verdict.TLE else Unknown.NOT_REPEATED)
    if grounds.breaks:
        return Doubt(Unknown.RULE, grounds.breaks[:1], (rule_key(grounds.breaks[0]), *legal))
    if grounds.guesses or grounds.unread:
        return Doubt(Unknown.LEGALITY, (*grounds.unread, *grounds.guesses), legal)
    if grounds.is_models_input and grounds.is_models_output:
        return Doubt(Unknown.MODELS_BOTH, (), (*wrong, *legal))
    if grounds.is_models_input:
        return Doubt(Unknown.MODELS_INPUT, (), legal)
    if grounds.is_models_output:
        return Doubt(Unknown.MODELS_OUTPUT, (), wrong)
    if grounds.is_from_other_source:
        return Doubt(Unknown.OTHER_SOURCE, (), legal)
    if grounds.dispute:
        return Doubt(Unknown.DISPUTE, grounds.dispute, legal)
    if grounds.several_answers:
        return Doubt(Unknown.SEVERAL_ANSWERS, (grounds.several_answers,), wrong)
    if grounds.other_checker:
        return Doubt(Unknown.OTHER_CHECKER, (grounds.other_checker,), wrong)
    if grounds.sides:
        return Doubt(Unknown.WHO_IS_RIGHT, grounds.sides, wrong)
    if grounds.answer_fault:
        return Doubt(Unknown.ANSWER_FAULT, (grounds.answer_fault,), wrong)
    if grounds.lacks_pypy:
        return Doubt(Unknown.PYPY)
    return Doubt(Unknown.LIMIT) if grounds.is_limit_guessed else None


def _about_a_pass(tried: Tried) -> Doubt | None:
    if not tried.judged_outputs:
        return Doubt(Unknown.ANSWERS)
    if tried.saved_cases_left:
        return Doubt(Unknown.SAVED_CASES, (f"{tried.saved_cases_left:,}",))
    if tried.damaged_cases:
        return Doubt(Unknown.DAMAGED_CASES, tried.damaged_cases)
    if tried.own_tests_left:
        return Doubt(Unknown.OWN_TESTS, (f"{tried.own_tests_left:,}",))
    if tried.needs_guessed_limit:
        return Doubt(Unknown.LIMIT)
    if tried.lacking:
        return Doubt(Unknown.PACKAGE, (tried.lacking,))
    if tried.guessed_bounds:
        return Doubt(Unknown.BOUNDS, tried.guessed_bounds)
    if tried.distinct < tried.needed:
        return Doubt(Unknown.MORE_INPUTS, (str(tried.distinct),))
    if tried.one_sided_at:
        return Doubt(Unknown.WHERE, (tried.one_sided_at,))
    return None if tried.reached_maximum else Doubt(Unknown.MAXIMUM)
