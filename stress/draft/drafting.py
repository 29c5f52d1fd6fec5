"""From a statement and samples to a draft.

samples -> layouts -> the statement's names -> rules stated -> rules guessed -> plan -> Format
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from stress.describe import Format
from stress.draft.definitions import describe
from stress.draft.doubts import Doubts, Leaning, doubts_of, is_narrowing, layout_guess
from stress.draft.evidence import Evidence, gather
from stress.draft.fitting import Fit, Origin, fit_layouts
from stress.draft.guesses import Reach, guess_structure, guess_values
from stress.draft.hypotheses import hypotheses
from stress.draft.inference import infer_layouts
from stress.draft.layout import in_words
from stress.draft.marks import Mark, marked
from stress.draft.naming import named
from stress.draft.plan import make_plan
from stress.draft.problem_file import build_format, description_text, file_text, in_one_line
from stress.draft.ranges import implied
from stress.draft.reading import split_lines
from stress.draft.rules import Alphabet, Comparison, Decimals, OneOf, Rule
from stress.draft.sample import Sample
from stress.draft.statement.remarks import Remarks, read_remarks
from stress.draft.statement.sections import read_statement
from stress.errors import DescriptionError, InvalidInput, StressError
from stress.generate import Recipe, draw

_T = TypeVar("_T")
_MOST_LAYOUTS, _MARGIN = 6, 3
#: A misread statement may give rules that make no sense together. A simpler reading is then tried.
_UNUSABLE = (DescriptionError, InvalidInput, ArithmeticError)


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
    #: The statement's sentences in plain maths, each with what was made of it.
    sentences: tuple[tuple[str, Mark | None], ...] = ()
    #: Those of the guesses that belong to no one field.
    general_guesses: tuple[str, ...] = ()
    #: Whether a search goes on with a wider draft, once this one has found nothing.
    has_wider: bool = False
    #: Whether another layout suits the evidence about as well, or no sample shows this one.
    has_rivals: bool = False
    #: The likeliest layouts, this one first, each in words and with a way to build its format.
    layouts: Mapping[str, Callable[[], Format | None]] = field(default_factory=dict, compare=False)
    #: Each builds a part of a wide draft, in which only one guess is dropped.
    steps: tuple[Callable[[], Format | None], ...] = field(default=(), compare=False)

    @property
    def sample_inputs(self) -> list[bytes]:
        """The shortest comes first."""
        return sorted((sample.input.encode() for sample in self.samples), key=len)

    @property
    def hidden_data_guess(self) -> tuple[str, ...]:
        """A statement shows what the solution reads. The interactor's own input is only a guess."""
        return (
            "the interactor reads its hidden data in this format",
        ) * self.remarks.is_interactive

    def leans_on(self, text: bytes) -> Leaning:
        """Say why an input of this draft may be illegal."""
        lines = text.decode(errors="replace")
        is_sample = any(split_lines(lines) == split_lines(sample.input) for sample in self.samples)
        return Leaning() if is_sample else self.doubts.about(lines)

    def problem_file(self, paths: Mapping[str, str]) -> str:
        notes = [f"Guess: {guess}." for guess in self.general_guesses]
        notes += [f"Not read: {sentence}" for sentence in self.not_understood]
        fields = [*self.format.parse(self.format.write(draw(self.format, Recipe(0))))]
        return file_text(self.title, notes, self.description, fields, self.remarks, paths)


def draft(
    source: str | None,
    given: Sequence[Sample] = (),
    *,
    reach: Reach = Reach.NARROW,
    kept: Collection[str] = (),
    layouts: Collection[str] = (),
) -> Draft:
    """`source` is a statement's text. What it leaves unbounded never rises above the samples.

    `kept` holds the rules from `Leaning.breaks` that the user has confirmed. `layouts` holds those
    from `Draft.layouts` that the reference can read, if it has been asked.
    """
    statement = None if source is None else read_statement(source)
    samples = _tidied([*(statement.samples if statement else ()), *given])
    if statement is None and not samples:
        raise StressError("the samples are empty, so they show no format")
    fits = fit_layouts(statement, samples)
    # One that only the reference prefers may merely avoid the values that crash it.
    fits = [
        fit if fit is fits[0] or fits[0].is_close_to(fit) else replace(fit, origin=Origin.SAMPLES)
        for fit in fits
        if fit.in_words in layouts
    ] or fits
    failures = []
    for at, fit in enumerate(fits):
        try:
            return _drafted(gather(statement, samples, fit), fits[at:], reach, kept, bool(layouts))
        except _UNUSABLE as error:
            failures.append(error)
    raise StressError(
        f"the format was read as {in_words(fits[0].layout)}, but cannot be described: {failures[0]}"
    )


def judging_rules(source: str) -> Remarks:
    """Read a statement only for how to judge, where something else makes the inputs."""
    return read_remarks(read_statement(source))


def possible_formats(texts: Sequence[str]) -> Iterator[tuple[Format, str]]:
    """For a caller that can tell a wrong guess. Each comes with the first text, as it parses it."""
    samples = _tidied([Sample("", text) for text in texts])
    lines = [split_lines(sample.input) for sample in samples]
    for _, layout in infer_layouts(lines, _MOST_LAYOUTS, _MARGIN) if texts[0].strip() else ():
        seen = gather(None, samples, Fit(named(layout), Origin.SAMPLES)).seen
        guesses = list(guess_structure(seen, Reach.LOWER))
        for kept in [guesses, []] if guesses else [[]]:
            with suppress(*_UNUSABLE):
                plan = make_plan(seen, [], kept, list(guess_values(seen, Reach.LOWER)))
                built = build_format(description_text(describe(seen, plan), set()))
                yield built, _parsed(built, samples[0]).input


def _tidied(samples: Sequence[Sample]) -> list[Sample]:
    by_input: dict[str, Sample] = {}
    for sample in samples:
        text = "".join(" ".join(line) + "\n" for line in split_lines(sample.input))
        # The spaces within a line may be part of the question, and so change its answer.
        is_respaced = any("  " in line.strip() for line in sample.input.split("\n"))
        if text.strip():
            answer = None if is_respaced else sample.answer
            by_input.setdefault(text, Sample(sample.name, text, answer))
    return list(by_input.values())


def _drafted(
    evidence: Evidence, fits: list[Fit], reach: Reach, kept: Collection[str], is_read: bool = False
) -> Draft:
    """`fits` has the layout of `evidence` first. `is_read` says that the reference reads them."""
    statement, seen, stated = evidence.statement, evidence.seen, evidence.stated
    words = " ".join(statement.story + statement.input + statement.notes) if statement else None
    narrow = hypotheses(words, stated, seen, Reach.NARROW)
    rules = [*stated.rules, *narrow.sure]
    doubts = doubts_of(evidence, rules, narrow, _fallbacks(evidence, rules, Reach.NARROW))
    rules += [rule for rule, key in doubts.hypotheses.items() if key in kept]
    rules += implied(rules)
    found = narrow if statement or reach is Reach.NARROW else hypotheses(None, stated, seen, reach)
    firm, open = ([rule for rule in each if rule not in rules] for each in (found.firm, found.open))
    build = partial(_narrowest, evidence, rules, _fallbacks(evidence, rules, reach))
    built = build([*firm, *open] if reach is not Reach.WIDE else firm)
    steps = [[*firm, *(rule for rule in open if rule != dropped)] for dropped in open]
    has_rivals = any(map(evidence.fit.is_close_to, fits[1:]))
    has_rivals |= not (evidence.samples or is_read or evidence.fit.origin is Origin.PICTURE)
    layout = layout_guess(evidence, has_rivals)
    general = (*layout, *dict.fromkeys(stated.powers.values()))
    unread = tuple(dict.fromkeys([*(each.sentence for each in stated.not_understood), *built.lost]))
    guessed = {name for group in built.guessed for rule in group for name in rule.names}

    def rival(fit: Fit) -> Draft:
        return _drafted(gather(statement, evidence.samples, fit), [fit], Reach.NARROW, ())

    return Draft(
        built.format,
        built.text,
        (*general, *_lines(built.guessed)),
        unread,
        built.samples,
        read_remarks(statement) if statement else Remarks(),
        replace(doubts, guesses=(*layout, *doubts.guesses), unread=unread),
        guessed_bounds=(*layout, *_lines(built.guessed, partial(is_narrowing, evidence))),
        title=statement.title if statement else "",
        sentences=tuple(marked(evidence, unread, guessed)),
        general_guesses=general,
        has_rivals=has_rivals,
        layouts={fit.in_words: partial(_format_or_none, rival, fit) for fit in fits},
        steps=tuple(partial(_format_or_none, build, each) for each in steps if reach is Reach.WIDE),
    )


@dataclass(frozen=True)
class _Built:
    format: Format
    text: str
    samples: tuple[Sample, ...]
    #: The guesses that each field and each condition stands for.
    guessed: list[list[Rule]]
    #: The sentences whose rules it does not keep.
    lost: list[str]


def _format_or_none(build: Callable[[_T], _Built | Draft], choice: _T) -> Format | None:
    with suppress(*_UNUSABLE):
        return build(choice).format
    return None


def _lines(groups: list[list[Rule]], test: Callable[[Rule], bool] = bool) -> Iterator[str]:
    return (in_one_line(group) for group in groups if any(map(test, group)))


def _narrowest(
    evidence: Evidence, rules: list[Rule], fallbacks: list[Rule], guesses: list[Rule]
) -> _Built:
    """A rule that random inputs never meet has to be given up."""
    for fewer in (guesses, list(filter(_is_simple, guesses)), []):
        with suppress(*_UNUSABLE):
            return _build(evidence, rules, fewer, fallbacks)
    with suppress(*_UNUSABLE):
        return _build(evidence, list(filter(_is_simple, rules)), [], fallbacks)
    return _build(evidence, [], [], _fallbacks(evidence, [], Reach.NARROW))


def _is_simple(rule: Rule) -> bool:
    if isinstance(rule, Comparison):
        sides = rule.left, rule.right
        return (
            rule.sign != "!="
            and any(side.text.isidentifier() for side in sides)
            and len(rule.names) < 3
        )
    return isinstance(rule, Alphabet | Decimals | OneOf)


def _fallbacks(evidence: Evidence, stated: list[Rule], reach: Reach) -> list[Rule]:
    spelled = {rule.name for rule in stated if isinstance(rule, Alphabet | Decimals | OneOf)}
    tests, may_rise = evidence.fit.counts_of_tests, evidence.statement is None
    rules = guess_values(evidence.seen, reach, tests, may_rise)
    # A word that is one of a list still needs an alphabet where a rule uses its length.
    lettered = {rule.name for rule in stated if isinstance(rule, Alphabet)}
    return [
        rule
        for rule in rules
        if isinstance(rule, Comparison)
        or (lettered if isinstance(rule, Alphabet) else spelled).isdisjoint(rule.names)
    ]


def _build(
    evidence: Evidence, rules: list[Rule], guesses: list[Rule], fallbacks: list[Rule]
) -> _Built:
    description = describe(evidence.seen, make_plan(evidence.seen, rules, guesses, fallbacks))
    guessed = {*guesses, *fallbacks}.difference(rules)
    text = description_text(description, guessed)
    built = build_format(text)
    parsed = tuple(_parsed(built, sample) for sample in evidence.samples)
    for seed in range(8 if description.conditions else 3):
        draw(built, Recipe(seed))
    groups = [
        *(field.rules for field in description.fields),
        *([rule] for _, rule in description.conditions),
    ]
    lost = [
        sentence
        for rule, sentence in evidence.stated.rules.items()
        if sentence and (rule in description.left_out or rule not in rules)
    ]
    own = [[rule for rule in group if rule in guessed] for group in groups]
    return _Built(built, text, parsed, own, lost)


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
