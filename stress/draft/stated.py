"""The rules that a statement gives, each tried on the samples."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from stress.draft.fitting import Fit, Origin
from stress.draft.formula import Formula, constant
from stress.draft.layout import Layout, all_values, flattened, length_of, rows_of, values_in
from stress.draft.observed import Kind, Observed
from stress.draft.ranges import implied
from stress.draft.rules import Alphabet, Comparison, OneOf, Rule, Total, between, is_cap
from stress.draft.statement.constraints import (
    Constraint,
    is_promise,
    only_describes,
    read_constraint,
)
from stress.draft.statement.sections import Statement
from stress.draft.statement.sentence import EVERY_VALUE, LENGTH
from stress.draft.statement.symbols import Symbols
from stress.draft.topics import Context, in_context

#: A smaller number more often counts or names something than bounds it.
_ROUND = 10
_OF_A_NUMBER = r"\b[A-Za-z](?: is|[은는は])"
_FLAT_POWER = r"(?<![\d.^{_])10([3-9]|1[0-8])(?![\d}]|\.\d)"


@dataclass
class Stated:
    #: Each with its sentence.
    rules: dict[Rule, str] = field(default_factory=dict)
    not_understood: list[Constraint] = field(default_factory=list)
    #: Sentences of plain maths that a sample breaks, each with the rule that it breaks.
    contradicted: list[tuple[str, Rule]] = field(default_factory=list)
    #: Bounds as they are written, each with the guess that its number is a power of ten.
    powers: dict[Rule, str] = field(default_factory=dict)
    #: What the story seems to say of a value, and every sample keeps.
    hinted: list[Rule] = field(default_factory=list)


def widths(seen: Observed) -> Stated:
    """The lengths that the layout itself gives to its words."""
    printed = {value.name for value in all_values(seen.layout)}
    rules = (
        Comparison(Formula(length_of(value.name)), "==", value.length)
        for value in all_values(seen.layout)
        if value.length and value.length.names <= printed
    )
    return Stated({rule: "" for rule in rules if rule.holds(seen)})


def read_stated(statement: Statement, fit: Fit, seen: Observed) -> Stated:
    words = frozenset(name for name, kind in seen.kinds.items() if kind is Kind.WORD)
    symbols, stated = Symbols.of(fit.layout, words), widths(seen)
    if fit.origin is not Origin.PICTURE:
        symbols = replace(symbols, unnamed=frozenset(symbols.names).difference(fit.mentions))
    read = []
    for context in in_context(statement, fit, symbols):
        constraint = _read(context, statement, seen, stated)
        if context.topic is not None or fit.origin is not Origin.PICTURE:
            constraint = replace(constraint, plain=())  # Its names may be on the wrong values.
        if context.topic is not None and not (constraint.rules or context.brings_values):
            is_understood = constraint.is_understood and only_describes(context.sentence)
            constraint = replace(constraint, is_understood=is_understood)
        _add(stated, constraint, seen)
        read.append((context, constraint))
    for text in (*statement.story, *statement.output, *statement.notes):
        if text not in (*statement.input, *statement.constraints):
            _read_elsewhere(Context(text, symbols, ()), statement, seen, stated)
    stated.rules.update((rule, "") for rule in _spelled_out(statement, stated, seen))
    for context, constraint in read:
        if re.search(EVERY_VALUE, context.sentence) and (topic := _unbounded(stated, seen)):
            again = _read(replace(context, topic=topic), statement, seen, stated)
            _add(stated, replace(again, is_understood=True, plain=()), seen)
        _bound_by_spare_numbers(stated, constraint, context.topic or constraint.names, seen)
    _share_a_length(stated, seen)
    used = set(stated.rules.values())
    for constraint in [each for each in stated.not_understood if each.sentence not in used]:
        _bound_by_spare_numbers(stated, constraint, seen.kinds, seen)
    return stated


def _share_a_length(stated: Stated, seen: Observed) -> None:
    """A bound on one word's length is often meant for those that have none."""
    lengths = {length_of(name) for name, kind in seen.kinds.items() if kind is Kind.WORD}
    for rule, text in [*stated.rules.items()]:
        if isinstance(rule, Comparison) and is_cap(rule) and rule.left.text in lengths:
            for name in sorted(lengths.intersection(_unbounded(stated, seen))):
                cap = replace(rule, left=Formula(name))
                _add(stated, Constraint(text, (cap,), False, (), frozenset({name}), ()), seen)


def _unbounded(stated: Stated, seen: Observed) -> tuple[str, ...]:
    """Return the numbers and the lengths that have no greatest value yet."""
    rules = [*stated.rules, *implied(list(stated.rules))]
    caps = (rule for rule in rules if isinstance(rule, Comparison) and rule.sign != "!=")
    closed = {name for rule in caps if not rule.right.names for name in rule.names}
    closed |= {rule.name for rule in rules if isinstance(rule, OneOf)}
    closed |= set(map(length_of, closed))
    return tuple(n for n, kind in seen.kinds.items() if kind is not Kind.WORD and n not in closed)


def _bound_by_spare_numbers(
    stated: Stated, constraint: Constraint, topic: Collection[str], seen: Observed
) -> None:
    """In any language, a large number beside a value that has no bound is most likely its bound.

    The words around it were not read, so a failure remains a question.
    """
    limits = sorted((each.evaluate({}), each.text) for each in constraint.spare)
    # Where it speaks of a length, a number may be far greater than the one that it gives.
    names = {*map(length_of, topic), *([] if re.search(LENGTH, constraint.sentence) else topic)}
    for name in sorted(names.intersection(_unbounded(stated, seen))) if limits else ():
        values = seen.values(name) or [0]
        size, text = next((each for each in limits if each[0] >= max(_ROUND, *values)), (0, ""))
        if size:
            sign = "==" if len(values) > 2 and set(values) == {size} else "<="
            rules = [Comparison(Formula(name), sign, Formula(text))]
            rules += [Comparison(Formula(f"-{text}"), "<=", Formula(name))] * (min(values) < 0)
            doubted = replace(constraint, is_understood=False, names=constraint.names | {name})
            _add(stated, replace(doubted, rules=tuple(rules), plain=()), seen)


def _read(context: Context, statement: Statement, seen: Observed, stated: Stated) -> Constraint:
    text, symbols, topic = context.sentence, context.symbols, context.topic
    written = read_constraint(text, symbols, seen.layout, topic)
    is_flat = statement.is_pasted or not all(rule.holds(seen) for rule in written.rules)
    if not (is_flat and written.rules and (flat := re.search(_FLAT_POWER, text))):
        return written
    raised = read_constraint(re.sub(_FLAT_POWER, r"10^{\1}", text), symbols, seen.layout, topic)
    guess = f"{flat[0]} means 10^{flat[1]}, as pasting often loses the ^"
    stated.powers.update((rule, guess) for rule in written.rules if rule not in raised.rules)
    return replace(raised, sentence=text)


def _read_elsewhere(context: Context, statement: Statement, seen: Observed, stated: Stated) -> None:
    """Outside the Input and Constraints sections, only a promise or a bound is about the input."""
    text = context.sentence
    if is_promise(text):
        _add(stated, replace(_read(context, statement, seen, stated), plain=()), seen)
    elif "<" in text and text in statement.story:
        # A story compares much that is no constraint, so it may only close a side that is open.
        closed = {_side(rule) for rule in stated.rules}
        constraint = _read(context, statement, seen, stated)
        for rule in constraint.rules:
            is_bound = rule in constraint.plain or (len(rule.names) == 1 and _side(rule))
            if is_bound and _side(rule) not in closed and rule.holds(seen):
                stated.rules.setdefault(rule, text)
    elif text in statement.story and re.search(_OF_A_NUMBER, text):
        rules = _read(context, statement, seen, stated).rules
        stated.hinted += [r for r in rules if "%" in str(r) and r.names and r.holds(seen)]


def _side(rule: Rule) -> tuple[frozenset[str], frozenset[str]] | None:
    """What it bounds from above, and what from below."""
    if not isinstance(rule, Comparison) or "<" not in rule.sign:
        return None
    return rule.left.names, rule.right.names if not rule.left.names else frozenset()


def _spelled_out(statement: Statement, stated: Stated, seen: Observed) -> Iterator[Rule]:
    """A statement that shows each symbol of the samples by itself is listing them all."""
    spelled = {rule.name for rule in stated.rules if isinstance(rule, Alphabet | OneOf)}
    bounded = {name for rule in stated.rules if (side := _side(rule)) for name in side[0]}
    said = " ".join(statement.input + statement.constraints)
    text = " ".join([*statement.story, said])
    quoted = set(re.findall(r"`([^` ]+)`", text))
    words = [name for name, kind in seen.kinds.items() if kind is Kind.WORD]
    for value in all_values(seen.layout):
        name, tokens = value.name, set(seen.texts(value.name))
        symbols = set("".join(tokens))
        if name in spelled or not tokens:
            continue
        if name not in words:
            is_flag = 1 < len(tokens) < 4 and len(seen.texts(name)) > 2 * len(tokens)
            if is_flag and name not in bounded and all(_stands_alone(t, said) for t in tokens):
                yield from _as_ranges(OneOf(name, tuple(sorted(tokens))), seen)
        elif (all(_stands_alone(each, said) for each in symbols) and len(symbols) < 9) or (
            # A story that shows many symbols may show some that no sample has.
            len(symbols) < 6
            and all(s in quoted or _stands_alone(s, text if s.isupper() else said) for s in symbols)
        ):
            symbols |= set(re.findall(r"`(\S)`", said)) if len(words) == 1 else set()
            yield from _as_ranges(Alphabet(name, "".join(sorted(symbols))), seen)
        elif len(tokens) > 1 and all(
            each in quoted or _stands_alone(each, said) for each in tokens
        ):
            # A list may go on with words that no sample shows.
            lists = (each for each in statement.input if any(f"`{t}`" in each for t in tokens))
            tokens |= set(re.findall(r"`([^` ]+)`", " ".join(lists))) if len(words) == 1 else set()
            yield OneOf(name, tuple(sorted(tokens)))


def _stands_alone(token: str, text: str) -> bool:
    outside_formulas = re.sub(r"\([^()]*<[^()]*\)|[_^]\{[^}]*\}", "", text)
    return bool(re.search(rf"(?a)(?<![^\s(`]){re.escape(token)}(?![\w-])", outside_formulas))


def _add(stated: Stated, constraint: Constraint, seen: Observed) -> None:
    rules = [
        each
        for rule in constraint.rules
        for each in _as_ranges(rule, seen)
        if not _says_nothing(each, seen.layout)
    ]
    broken = [rule for rule in rules if _compares_a_word(rule, seen) or not rule.holds(seen)]
    stated.contradicted += [(constraint.sentence, r) for r in broken if r in constraint.plain]
    if constraint.sentence and (broken or not constraint.is_understood):
        stated.not_understood.append(constraint)
    for rule in rules:
        if rule not in broken:
            stated.rules.setdefault(rule, constraint.sentence)


def _compares_a_word(rule: Rule, seen: Observed) -> bool:
    is_of_numbers = isinstance(rule, Comparison | Total)
    return is_of_numbers and any(seen.kinds.get(name) is Kind.WORD for name in rule.names)


def _says_nothing(rule: Rule, layout: Layout) -> bool:
    """As when it compares two kinds of query, which only share their letters."""
    kinds = (
        [kind for kind in rows_of(part) if any(v.name in rule.names for v in values_in(kind))]
        for part in flattened(layout)
    )
    return isinstance(rule, Comparison) and (
        rule.left == rule.right or any(len(each) > 1 for each in kinds)
    )


def _as_ranges(rule: Rule, seen: Observed) -> Sequence[Rule]:
    """That a number is 1, 2 or 3 is a range."""
    if isinstance(rule, Alphabet) and set(seen.values(length_of(rule.name))) == {1}:
        return [rule, Comparison(Formula(length_of(rule.name)), "==", constant(1))]
    if not isinstance(rule, OneOf) or seen.kinds[rule.name] is Kind.WORD:
        return [rule]
    if not all(re.fullmatch(r"-?\d{1,18}", token) for token in rule.tokens):
        return [rule]
    numbers = sorted(map(int, rule.tokens))
    has_gaps = numbers[-1] - numbers[0] >= len(numbers)
    return [*between(constant(numbers[0]), rule.name, constant(numbers[-1])), *[rule] * has_gaps]
