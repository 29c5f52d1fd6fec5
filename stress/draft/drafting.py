"""From a statement and samples to a draft.

statement -> layout -> values seen -> rules stated -> rules guessed -> plan -> text -> Format
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from stress.describe import Format
from stress.draft.definitions import describe
from stress.draft.doubts import Doubts, Leaning
from stress.draft.fitting import Fit, Origin, fit_layout
from stress.draft.guesses import Reach, guess_structure, guess_values
from stress.draft.inference import infer_layouts
from stress.draft.layout import in_words
from stress.draft.naming import named
from stress.draft.observed import Observed, observe, rows_of_digits
from stress.draft.plan import make_plan
from stress.draft.problem_file import build_format, description_text, file_text, in_one_line
from stress.draft.ranges import implied
from stress.draft.reading import read, split_lines
from stress.draft.rules import Alphabet, Comparison, Decimals, OneOf, Rule, Shape, Structure
from stress.draft.sample import Sample
from stress.draft.stated import Stated, read_stated
from stress.draft.statement.constraints import word_names
from stress.draft.statement.maths import SYMBOL
from stress.draft.statement.remarks import Remarks, read_remarks
from stress.draft.statement.sections import Statement, read_statement
from stress.draft.statement.symbols import Symbols
from stress.errors import DescriptionError, InvalidInput, StressError
from stress.generate import Recipe, draw

_MOST_LAYOUTS = 6
#: A story that uses the word may mean it as a constraint, so a guess of that shape stays.
_HINTS = {
    Shape.TREE: "",
    Shape.PARENTS: "parent|tree|boss|트리|木",
    Shape.CONNECTED: "connected|reach|연결|連結",
    Shape.NO_REPEATED_EDGE: "simple|단순|単純",
    Shape.PERMUTATION: "permutation|순열|順列",
    Shape.DISTINCT: "distinct|permutation|서로 다른|相異な",
    Shape.ASCENDING: "sorted|increasing|ascending|오름차순|昇順",
}


@dataclass(frozen=True)
class Draft:
    format: Format
    #: The Python that defines it, as INPUT.
    description: str
    #: What was taken from the samples or read into the statement, a line for each field.
    guesses: tuple[str, ...]
    not_understood: tuple[str, ...]
    #: With their spacing tidied, so that `format` parses each.
    samples: tuple[Sample, ...]
    remarks: Remarks
    doubts: Doubts
    #: The guesses that may keep the inputs narrower than the real problem.
    guessed_bounds: tuple[str, ...] = ()
    title: str = ""
    #: Those of the guesses that belong to no one field.
    general_guesses: tuple[str, ...] = ()
    #: Whether a search goes on with a wider draft, once this one has found nothing.
    has_wider: bool = False

    def leans_on(self, text: bytes) -> Leaning:
        """Say why an input of this draft may be illegal."""
        lines = text.decode(errors="replace")
        is_sample = any(lines.split() == sample.input.split() for sample in self.samples)
        return Leaning() if is_sample else self.doubts.about(lines)

    def problem_file(self, paths: Mapping[str, str]) -> str:
        notes = [f"Guess: {guess}." for guess in self.general_guesses]
        notes += [f"Not understood: {sentence}" for sentence in self.not_understood]
        return file_text(
            self.title, [*notes, *self.warnings], self.description, self.remarks, paths
        )

    @property
    def warnings(self) -> list[str]:
        """Why a comparison with the reference's answer may be no verdict."""
        found = []
        if self.remarks.is_interactive:
            found.append("The problem is interactive: it needs --interactor.")
        if sentence := self.remarks.several_answers:
            found.append(
                f"The statement allows several answers, so it needs --checker: {sentence[:200]}"
            )
        return found


def draft(
    source: str | None,
    given: Sequence[Sample] = (),
    *,
    reach: Reach = Reach.NARROW,
    kept: Collection[str] = (),
) -> Draft:
    """`source` is a statement's text. What it leaves unbounded never rises above the samples.

    `kept` holds the rules from `Leaning.breaks` that the user has confirmed.
    """
    if source is not None and reach is Reach.WIDE:
        reach = Reach.LOWER
    statement = None if source is None else read_statement(source)
    remarks = read_remarks(statement) if statement else Remarks()
    samples = _tidied([*(statement.samples if statement else ()), *given])
    if statement is None and not samples:
        raise StressError("the samples are empty, so they show no format")
    fit = fit_layout(statement, samples)
    seen = _observed(statement, fit, samples)
    stated = read_stated(statement, fit, seen) if statement else Stated()
    if stated.contradicted:
        raise StressError(_contradiction(stated, fit, statement, samples))
    general = [*_layout_guess(fit), *dict.fromkeys(stated.powers)]
    hypotheses = _hypotheses(statement, stated, seen)
    stated.rules.update((rule, "") for rule in hypotheses if str(rule) in kept)
    failure: Exception | None = None
    for rules, guesses in _narrowest_first(statement, stated, seen, reach):
        try:
            drafted = _build(seen, stated, rules, guesses, _fallbacks(seen, rules, reach), samples)
        except (DescriptionError, InvalidInput, ArithmeticError) as error:
            failure = error
            continue
        title = statement.title if statement else ""
        leaned = general if statement else [*general, "the samples show every rule of the input"]
        words = {rule: str(rule) for rule in hypotheses}
        return replace(
            drafted,
            doubts=Doubts(seen, tuple(leaned), drafted.not_understood, words),
            guessed_bounds=drafted.guesses,
            guesses=(*general, *drafted.guesses),
            general_guesses=tuple(general),
            remarks=remarks,
            title=title,
        )
    raise StressError(
        f"the format was read as {in_words(fit.layout)}, but cannot be described: {failure}"
    )


def possible_formats(texts: Sequence[str]) -> Iterator[tuple[Format, str]]:
    """For a caller that can tell a wrong guess. Each comes with the first text, as it parses it."""
    samples = _tidied([Sample("", text) for text in texts])
    lines = [split_lines(sample.input) for sample in samples]
    for layout in infer_layouts(lines, _MOST_LAYOUTS) if texts[0].strip() else ():
        seen = _observed(None, Fit(named(layout, (), set()), Origin.SAMPLES), samples)
        guesses = list(guess_structure(seen, Reach.LOWER))
        for kept in [guesses, []] if guesses else [[]]:
            with suppress(DescriptionError, InvalidInput, ArithmeticError):
                plan = make_plan(seen, [], kept, _fallbacks(seen, [], Reach.LOWER))
                built = build_format(description_text(describe(seen, plan), set()))
                yield built, _parsed(built, samples[0]).input


def _tidied(samples: Sequence[Sample]) -> list[Sample]:
    by_input: dict[str, Sample] = {}
    for sample in samples:
        text = "".join(" ".join(line) + "\n" for line in split_lines(sample.input))
        if text.strip():
            by_input.setdefault(text, replace(sample, input=text))
    return list(by_input.values())


def _observed(statement: Statement | None, fit: Fit, samples: Sequence[Sample]) -> Observed:
    tokens = [record for each in samples for record in read(fit.layout, split_lines(each.input))]
    if statement is None:
        return observe(fit.layout, tokens, rows_of_digits(fit.layout, tokens))
    sentences = [*statement.input, *statement.constraints]
    words = word_names(sentences, fit.layout)
    compared = re.findall(rf"({SYMBOL})(?=(?:, ?{SYMBOL}){{0,9}} ?<)", " ".join(sentences))
    bounded = {name for each in compared for name in Symbols.of(fit.layout).resolve(each)}
    return observe(
        fit.layout, tokens, words | rows_of_digits(fit.layout, tokens).difference(bounded)
    )


def _contradiction(
    stated: Stated, fit: Fit, statement: Statement | None, samples: Sequence[Sample]
) -> str:
    sentence, rule = stated.contradicted[0]
    broken = (each for each in samples if not rule.holds(_observed(statement, fit, [each])))
    return (
        f"{next(broken, samples[0]).name} contradicts the statement: it breaks {rule}\n"
        f"The line is {sentence!r}, and the format was read as: {in_words(fit.layout)}"
    )


def _layout_guess(fit: Fit) -> list[str]:
    if fit.origin is Origin.NONE:
        return [
            "no layout was recognised, so this is just lines of words, and most inputs will "
            "be illegal"
        ]
    return [f"the layout, which is taken from the samples: {in_words(fit.layout)}"] * (
        fit.origin is Origin.SAMPLES
    )


def _hypotheses(statement: Statement | None, stated: Stated, seen: Observed) -> list[Rule]:
    """The rules that every sample keeps, and that the statement neither gives nor denies."""
    rules, guesses = next(_narrowest_first(statement, stated, seen, Reach.NARROW))
    plan = make_plan(seen, rules, [], fallbacks := _fallbacks(seen, rules, Reach.NARROW))
    used = {*plan.others, *(rule for each in plan.ranges.values() for rule in each.sources)}
    return [*guesses, *(rule for rule in fallbacks if rule in used and rule not in rules)]


def _narrowest_first(
    statement: Statement | None, stated: Stated, seen: Observed, reach: Reach
) -> Iterator[tuple[list[Rule], list[Rule]]]:
    """Stated and guessed rules. A rule that random inputs never meet has to be given up."""
    rules = [*stated.rules, *implied(list(stated.rules))]
    # What the statement says of a pair of values is all that there is to say of it.
    related = {rule.names for rule in rules if isinstance(rule, Comparison) and rule.sign != "!="}
    guesses = [
        rule
        for rule in dict.fromkeys(guess_structure(seen, reach))
        if rule not in rules
        and not (isinstance(rule, Comparison) and len(rule.names) == 2 and rule.names in related)
    ]
    if statement:
        text = " ".join(statement.story + statement.input)
        guesses = [
            rule
            for rule in guesses
            if not _is_settled(rule, stated, rules) or _is_hinted(rule, text)
        ]
    yield rules, guesses
    yield rules, list(filter(_is_simple, guesses))
    yield rules, []
    yield list(filter(_is_simple, rules)), []


def _is_simple(rule: Rule) -> bool:
    if isinstance(rule, Comparison):
        sides = rule.left, rule.right
        return (
            rule.sign != "!="
            and any(side.text.isidentifier() for side in sides)
            and len(rule.names) < 3
        )
    return isinstance(rule, Alphabet | Decimals | OneOf)


def _is_hinted(rule: Rule, text: str) -> bool:
    return (
        isinstance(rule, Structure)
        and rule.shape in _HINTS
        and bool(re.search(_HINTS[rule.shape], text))
    )


def _is_settled(guess: Rule, stated: Stated, rules: list[Rule]) -> bool:
    """Whether the statement bounds its values, and no unread sentence may be about it."""
    bounded = {name for rule in rules if isinstance(rule, Comparison) for name in rule.left.names}
    bounded |= {rule.name for rule in rules if isinstance(rule, Alphabet | OneOf)}
    # A sentence that compares two values names both.
    is_about = all if isinstance(guess, Comparison) else any
    return bounded.issuperset(guess.names) and not any(
        not unread.names or is_about(name in unread.names for name in guess.names)
        for unread in stated.not_understood
    )


def _fallbacks(seen: Observed, rules: list[Rule], reach: Reach) -> list[Rule]:
    spelled = {rule.name for rule in rules if isinstance(rule, Alphabet | Decimals | OneOf)}
    return [
        rule
        for rule in guess_values(seen, reach)
        if isinstance(rule, Comparison) or spelled.isdisjoint(rule.names)
    ]


def _build(
    seen: Observed,
    stated: Stated,
    rules: list[Rule],
    guesses: list[Rule],
    fallbacks: list[Rule],
    samples: Sequence[Sample],
) -> Draft:
    description = describe(seen, make_plan(seen, rules, guesses, fallbacks))
    guessed = {*guesses, *fallbacks}.difference(rules)
    text = description_text(description, guessed)
    built = build_format(text)
    parsed = tuple(_parsed(built, sample) for sample in samples)
    for seed in range(3):
        draw(built, Recipe(seed))
    groups = [
        *(field.rules for field in description.fields),
        *([rule] for _, rule in description.conditions),
    ]
    lines = (in_one_line([rule for rule in group if rule in guessed]) for group in groups)
    lost = [
        sentence
        for rule, sentence in stated.rules.items()
        if rule in description.left_out or rule not in rules
    ]
    unread = dict.fromkeys(
        [*(each.sentence for each in stated.not_understood), *filter(None, lost)]
    )
    doubts = Doubts(seen, (), (), {})
    return Draft(built, text, tuple(filter(None, lines)), tuple(unread), parsed, Remarks(), doubts)


def _parsed(built: Format, sample: Sample) -> Sample:
    try:
        built.parse(sample.input)
    except InvalidInput:
        # Its last line may have been an empty list, which tidying removed.
        try:
            built.parse(sample.input + "\n")
        except InvalidInput:
            built.parse(sample.input)
        return replace(sample, input=sample.input + "\n")
    return sample
