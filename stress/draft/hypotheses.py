"""The rules that the samples suggest and the statement does not settle, by how sure they are."""

import re
from dataclasses import dataclass

from stress.draft.formula import constant
from stress.draft.guesses import Reach, guess_structure
from stress.draft.layout import count_names, single_names, tables
from stress.draft.observed import Observed
from stress.draft.ranges import implied
from stress.draft.rules import (
    Alphabet,
    Comparison,
    Occurs,
    OneOf,
    Rule,
    Shape,
    Structure,
    between,
    is_cap,
)
from stress.draft.stated import Stated

#: A statement that uses the word may mean it as a promise, so a guess of that shape stays.
_HINTS = {
    Shape.TREE: "",
    Shape.ONE_PARENT: "parent|boss|부모|親",
    Shape.PARENTS: "parent|tree|boss|트리|木",
    Shape.CONNECTED: "connected|reach|연결|連結",
    Shape.NO_REPEATED_EDGE: "simple|단순|単純",
    Shape.PERMUTATION: "permutation|순열|順列",
    Shape.DISTINCT: "(distinct|different|unique)(?! (pos|ind))|permutation"
    "|서로 다[른르]|중복|相異な",
    Shape.ASCENDING: "sorted|increasing|ascending|오름차순|昇順",
    Shape.ZERO_DIAGONAL: "",
    Shape.SYMMETRIC: "",
}
_INDEXES = "(?i)vertices|nodes|edges|numbered|정점|노드|간선|번호"
#: Random lists that are so much longer than pairs, in all, are permutations once in a thousand.
_LONG_PERMUTATIONS = 7
#: Samples hardly ever have these by chance.
_TELLING = (Shape.TREE, Shape.PARENTS, Shape.NO_LEADING_ZERO)


@dataclass(frozen=True)
class Hypotheses:
    #: They count as stated.
    sure: list[Rule]
    #: An input that breaks one is most likely illegal, so every search keeps them.
    firm: list[Rule]
    #: Those that may be chance. After a pass, each is dropped.
    open: list[Rule]
    #: Those of the sure ones that number the rows of a table of which nothing else is known.
    indexes: list[Rule]


def hypotheses(words: str | None, stated: Stated, seen: Observed, reach: Reach) -> Hypotheses:
    """`words` is the statement's text, if there is one."""
    rules = [*stated.rules, *implied(list(stated.rules))]
    bounded = {name for rule in rules if _is_bound(rule) for name in rule.left.names}  # type: ignore[union-attr]
    bounded |= {rule.name for rule in rules if isinstance(rule, Alphabet | OneOf)}
    # What the statement says of a pair of values is all that there is to say of it.
    related = {rule.names for rule in rules if _is_bound(rule) and len(rule.names) == 2}
    guesses = [
        rule
        for rule in dict.fromkeys([*guess_structure(seen, reach), *stated.hinted])
        if rule not in rules and not (isinstance(rule, Comparison) and rule.names in related)
    ]
    if words is not None:
        guesses = [
            rule
            for rule in guesses
            if not _is_settled(rule, stated, bounded)
            or _is_hinted(rule, words)
            or _is_marker(rule, seen)
            or _is_no_chance(rule, seen)
            or rule in stated.hinted
        ]
    # A permutation would outgrow a bound that is a plain number.
    capped = {name for rule in rules if is_cap(rule) for name in rule.names}
    unfit = {Structure(Shape.PERMUTATION, (name,)) for name in capped.difference(*related)}
    guesses = [rule for rule in guesses if rule not in unfit]
    shapes = [rule for rule in (*rules, *guesses) if isinstance(rule, Structure)]
    trees = {rule.names for rule in shapes if rule.shape is Shape.TREE}
    numbered = {
        name
        for rule in shapes
        if rule.shape is Shape.CONNECTED
        or (rule.shape is Shape.PERMUTATION and _is_hinted(rule, words or ""))
        for name in rule.names
    }.difference(bounded)
    columns = {name for _, names in tables(seen.layout) if names[1:] for name in names}
    may_index = set(seen.kinds) if re.search(_INDEXES, words or "") else columns
    indexes = _indexes(guesses, may_index - capped - numbered, capped, seen)
    bounded |= {name for rule in indexes for name in rule.names}
    guesses = [rule for rule in guesses if rule not in indexes]
    found = Hypotheses([*indexes], [], [], indexes)
    for rule in guesses:
        is_telling = _follows_from_a_tree(rule, trees) or _is_numbering(rule, numbered, bounded)
        # Among many zeros, those of the diagonal may be chance.
        is_telling |= (
            _is_diagonal(rule)
            and seen.is_integer(rule.names[0])
            and len(set(seen.values(rule.names[0]))) > 3
        )
        is_telling |= _is_marker(rule, seen)
        if is_telling or (isinstance(rule, Structure) and rule.shape in _TELLING):
            (found.firm if words is None else found.sure).append(rule)
        elif _is_firm(rule, bounded | numbered):
            found.firm.append(rule)
        elif not _makes_inputs_large(rule, seen):
            found.open.append(rule)
    return found


def _indexes(guesses: list[Rule], free: set[str], bounded: set[str], seen: Observed) -> list[Rule]:
    """Vertices or places, which have no bound of their own, and which a bounded number exceeds."""
    limits = [rule for rule in guesses if isinstance(rule, Comparison) and "<" in rule.sign]
    singles, free = bounded.intersection(single_names(seen.layout)), free - count_names(seen.layout)
    found: list[Rule] = []
    for rule in limits:
        name = rule.left.text
        if rule.right.text in singles and name in free:
            first = min(1, *seen.values(name))
            rules = between(constant(first), name, rule.right.plus(first - 1))
            found += rules if first >= 0 and all(each.holds(seen) for each in rules) else []
    return list(dict.fromkeys(found))


def _is_bound(rule: Rule) -> bool:
    return isinstance(rule, Comparison) and rule.sign != "!="


def _is_marker(rule: Rule, seen: Observed) -> bool:
    """A symbol that each of several grids has exactly once marks a place, such as the start."""
    return (
        isinstance(rule, Occurs)
        and rule.exactly
        and len(seen.records) > 1
        and len(set("".join(seen.texts(rule.name)))) < 9
    )


def _is_no_chance(rule: Rule, seen: Observed) -> bool:
    """The samples keep it so well that the statement may say it in words that were not read."""
    if isinstance(rule, Structure) and rule.shape is Shape.PERMUTATION:
        lists = seen.lists(rule.names[0])
        return sum(len(each) - 2 for each in lists if len(each) > 2) > _LONG_PERMUTATIONS
    is_equation = isinstance(rule, Comparison) and rule.sign == "==" and len(rule.names) == 2
    return is_equation and len(set(seen.values(rule.names[0]))) > 2


def _is_diagonal(rule: Rule) -> bool:
    return isinstance(rule, Structure) and rule.shape is Shape.ZERO_DIAGONAL


def _is_hinted(rule: Rule, words: str) -> bool:
    hint = _HINTS.get(rule.shape) if isinstance(rule, Structure) else None
    return hint is not None and bool(re.search(hint, words))


def _is_settled(guess: Rule, stated: Stated, bounded: set[str]) -> bool:
    """Whether the statement bounds its values, and no unread sentence may be about it."""
    # A sentence that compares two values names both.
    is_about = all if isinstance(guess, Comparison) else any
    return bounded.issuperset(guess.names) and not any(
        not unread.names or is_about(name in unread.names for name in guess.names)
        for unread in stated.not_understood
    )


def _follows_from_a_tree(rule: Rule, trees: set[tuple[str, ...]]) -> bool:
    if isinstance(rule, Structure):
        return rule.shape is Shape.CONNECTED and rule.names in trees
    return isinstance(rule, Comparison) and rule.sign == "!=" and set(rule.names) in map(set, trees)


def _is_numbering(rule: Rule, numbered: set[str], bounded: set[str]) -> bool:
    """Vertices and the items of a permutation run from 0 or 1 to their count."""
    own = numbered.intersection(rule.names)
    if isinstance(rule, Structure):
        return (
            rule.shape in (Shape.PERMUTATION, Shape.DISTINCT) and len(rule.names) == len(own) == 1
        )
    return _is_bound(rule) and len(own) == 1 and "%" not in str(rule)


def _makes_inputs_large(rule: Rule, seen: Observed) -> bool:
    """A count that must exceed an earlier number could never be small."""
    if not isinstance(rule, Comparison) or "<" not in rule.sign:
        return False
    counts, singles = count_names(seen.layout), single_names(seen.layout)
    before = singles[: singles.index(rule.right.text)] if rule.right.text in singles else []
    return rule.right.text in counts and rule.left.text in set(before) - counts


def _is_firm(rule: Rule, bounded: set[str]) -> bool:
    if isinstance(rule, Comparison):
        is_of_size = rule.sign != "!=" and "%" not in str(rule)
        return is_of_size and not bounded.issuperset(rule.left.names | rule.right.names)
    if isinstance(rule, Occurs):
        return rule.exactly
    shape = rule.shape if isinstance(rule, Structure) else None
    return shape is Shape.BALANCED or (shape is Shape.PERMUTATION and rule.names[0] not in bounded)
