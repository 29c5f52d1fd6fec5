"""What a draft is unsure of, and which of those doubts concern one input."""

from collections.abc import Mapping
from dataclasses import dataclass

from stress.draft.evidence import Evidence
from stress.draft.fitting import Origin
from stress.draft.guesses.values import CLASSES
from stress.draft.hypotheses import Hypotheses
from stress.draft.layout import in_words, length_of
from stress.draft.observed import Observed
from stress.draft.plan import make_plan
from stress.draft.problem_file import in_one_line
from stress.draft.ranges import implied
from stress.draft.reading import Mismatch, read, split_lines
from stress.draft.rules import Alphabet, Comparison, Decimals, OneOf, Rule


@dataclass(frozen=True)
class Leaning:
    """Why an input may be illegal. Each part is empty if it is certainly legal."""

    #: The guesses that must be right for it to be legal.
    guesses: tuple[str, ...] = ()
    #: The sentences that no rule took up, and that may be about it.
    unread: tuple[str, ...] = ()
    #: The rules that every sample keeps, and that it breaks. `draft` takes them as `kept`.
    breaks: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.guesses or self.unread or self.breaks)


@dataclass(frozen=True)
class Doubts:
    samples: Observed
    #: Every input but the samples leans on these.
    guesses: tuple[str, ...]
    unread: tuple[str, ...]
    #: Rules that the samples suggest and the statement does not settle, each in words.
    hypotheses: Mapping[Rule, str]
    #: Bounds as they are written, each with the guess that reads it as a larger one.
    written: Mapping[Rule, str]

    def about(self, text: str) -> Leaning:
        try:
            tokens = read(self.samples.layout, split_lines(text))
            seen = self.samples.alike(tokens)
        except (Mismatch, ValueError):
            return Leaning((*self.guesses, "an input may have another layout"), self.unread)
        raised = (guess for rule, guess in self.written.items() if not rule.holds(seen))
        broken = (words for rule, words in self.hypotheses.items() if not rule.holds(seen))
        return Leaning((*self.guesses, *dict.fromkeys(raised)), self.unread, tuple(broken))


def doubts_of(
    evidence: Evidence, rules: list[Rule], found: Hypotheses, fallbacks: list[Rule]
) -> Doubts:
    """`fallbacks` has the narrowest range of each value, and `rules` what is certain."""
    plan = make_plan(evidence.seen, [*rules, *implied(rules)], [], fallbacks)
    guessed = set(fallbacks).difference(rules)
    ranges = [[rule for rule in each.sources if rule in guessed] for each in plan.ranges.values()]
    choices: list[list[Rule]] = [
        [rule] for rule in plan.others if isinstance(rule, OneOf) and rule in guessed
    ]
    # Where the statement gives a value no greatest size, it says something that was not read.
    unbounded = [
        in_one_line(group)
        for group in (*ranges, *choices)
        if any(is_narrowing(evidence, rule) and not _is_lower_bound(rule) for rule in group)
    ]
    unbounded += [in_one_line(found.indexes)] if found.indexes else []
    lows = [rule for group in ranges for rule in group if _is_lower_bound(rule)]
    lows += [rule for rule in plan.others if isinstance(rule, Alphabet) and rule in guessed]
    hypotheses = {rule: str(rule) for rule in (*found.sure, *found.firm, *found.open, *lows)}
    written = {r: guess for r, guess in evidence.stated.powers.items() if r.holds(evidence.seen)}
    return Doubts(evidence.seen, tuple(unbounded), (), hypotheses, written)


def layout_guess(evidence: Evidence, has_rivals: bool) -> tuple[str, ...]:
    fit = evidence.fit
    if fit.origin is Origin.NONE:
        return (
            "no layout was recognised, so this is just lines of words, and most inputs will "
            "be illegal",
        )
    source = "samples" if evidence.samples else "words"
    guess = f"the layout, which is taken from the {source}: {in_words(fit.layout)}"
    has_given = fit.origin is Origin.PICTURE or fit.mentions or any(evidence.stated.rules.values())
    if evidence.statement and not has_given:
        return "nothing in the statement describes the input in a way that can be read", guess
    return (guess,) if fit.origin is Origin.SAMPLES or has_rivals else ()


def is_narrowing(evidence: Evidence, guess: Rule) -> bool:
    """Whether a guess may hide inputs that matter.

    A value that falls to 1 or less does not, unless it has negative values of its own. Nor does
    the number of tests, which many statements leave open, or a length that many words share.
    """
    if isinstance(guess, Alphabet):
        # Many cells with few marks show all the marks that there are.
        cells = len("".join(evidence.seen.texts(guess.name)))
        are_few = len(guess.symbols) <= 2 and not any(map(str.isalpha, guess.symbols))
        return not (guess.symbols in (*CLASSES, "01") or (are_few and cells >= 12))
    if isinstance(guess, Decimals):
        return False
    if not isinstance(guess, Comparison) or len(guess.names) != 1:
        return True
    words = (name for name in evidence.seen.kinds if length_of(name) in guess.names)
    texts = {text for name in words for text in evidence.seen.texts(name)}
    if len(texts) > 3 and len(set(map(len, texts))) == 1:
        return False
    if _is_lower_bound(guess) and guess.left.evaluate({}) in (-1, 0, 1):
        return False
    return not evidence.fit.counts_of_tests.issuperset(guess.names)


def _is_lower_bound(rule: Rule) -> bool:
    return isinstance(rule, Comparison) and not rule.left.names and rule.sign == "<="
