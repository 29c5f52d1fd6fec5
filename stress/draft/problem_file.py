"""A draft as the text of a problem file. What came from a statement stays comment or string."""

import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import cast

import stress
from stress.describe import Format
from stress.draft.conditions import MATRIX, REACHED
from stress.draft.definitions import Description, quoted
from stress.draft.rules import Comparison, Rule
from stress.draft.skeletons import skeleton
from stress.draft.statement.remarks import Remarks

_WIDTH = 100


def description_text(description: Description, guessed: Collection[Rule]) -> str:
    """The fields and INPUT, with a comment above each line that holds a guess."""
    lines = [MATRIX, "", ""] * any(" matrix(" in field.code for field in description.fields)
    for field in description.fields:
        if guess := in_one_line([rule for rule in field.rules if rule in guessed]):
            lines += comment(f"Guess: {guess}.")
        lines.append(_wrapped(f"{field.name} = {field.code}"))
    arguments = [*description.parts]
    if any("reached(" in each.code for each, _ in description.conditions):
        lines += ["", "", REACHED]
    if description.conditions:
        lines += ["", "", *_where(description, guessed), "", ""]
        arguments.append("where=is_legal")
    lines.append(_wrapped(f"INPUT = Format({', '.join(arguments)})"))
    return "\n".join(lines) + "\n"


def build_format(text: str) -> Format:
    """By running the text, so that a draft and its file cannot differ."""
    names = {
        "__name__": "_stress_draft",
        **{name: getattr(stress, name) for name in stress.__all__},
    }
    exec(compile(text, "<draft>", "exec"), names)
    return cast(Format, names["INPUT"])


def file_text(
    title: str,
    notes: Iterable[str],
    description: str,
    fields: Sequence[str],
    remarks: Remarks,
    paths: Mapping[str, str],
) -> str:
    """`paths` are arguments of `Problem`, such as its reference."""
    options = {
        "time_limit": remarks.seconds and f"{remarks.seconds:g}",
        "memory_limit": remarks.megabytes,
    }
    argument, function = skeleton(remarks, fields)
    options["checker"] = remarks.checker and not function and quoted(remarks.checker)
    options.update(
        {key: quoted(path) for key, path in paths.items()}, title=title and quoted(title)
    )
    arguments = [
        f"{key}={value}"
        for key, value in sorted(options.items(), key=lambda pair: pair[0] != "reference")
        if value
    ]
    arguments += [argument] * bool(function)
    body = [description, *(["", *function, "", ""] if function else [])]
    if "reference" not in paths:
        body.append('# Add an accepted solution or a brute force, as in reference="accepted.cpp".')
    body.append(_wrapped(f"PROBLEM = Problem({', '.join(['INPUT', *arguments])})"))
    code = re.sub(r'"(\\.|[^"\\])*"|#.*', "", "\n".join(body))
    used = [name for name in sorted(stress.__all__) if re.search(rf"\b{name}\(", code)]
    remarked = [line for note in notes for line in comment(note)]
    heading = (
        '"""Drafted by `stress new`. Check each guess against the statement, and edit its line."""'
    )
    imports = f"from stress import {', '.join(used)}"
    return "\n".join([heading, "", imports, "", *remarked, *[""] * bool(remarked), *body, ""])


def comment(text: str) -> list[str]:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(printable, _WIDTH, initial_indent="# ", subsequent_indent="#   ")


def in_one_line(rules: list[Rule]) -> str:
    """A low and a high bound are joined, as in 1 <= N <= 9."""
    texts: list[str] = []
    before: Rule | None = None
    for rule in dict.fromkeys(rules):
        if (
            isinstance(rule, Comparison)
            and isinstance(before, Comparison)
            and before.right == rule.left
            and rule.left.names
        ):
            texts[-1] += f" {rule.sign} {rule.right}"
        else:
            texts.append(str(rule))
        before = rule
    return "; ".join(texts)


def _where(description: Description, guessed: Collection[Rule]) -> Iterator[str]:
    names = dict.fromkeys(name for code, _ in description.conditions for name in code.parameters)
    yield f"def is_legal({', '.join(names)}):"
    is_alone = len(description.conditions) == 1
    if not is_alone:
        yield "    return ("
    for place, (condition, rule) in enumerate(description.conditions):
        indent = " " * (4 if is_alone else 8)
        if rule in guessed:
            yield from (indent + line for line in comment(f"Guess: {rule}."))
        yield f"{indent}{'return ' if is_alone else 'and ' * bool(place)}{condition.code}"
    if not is_alone:
        yield "    )"


def _wrapped(line: str) -> str:
    """A call that is too long for a line has its arguments on the next."""
    if len(line) <= _WIDTH:
        return line
    head, _, arguments = line.partition("(")
    return f"{head}(\n    {arguments[:-1]}\n)"
