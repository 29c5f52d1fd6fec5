"""Mend a list of operations, so that each is legal after those before it.

Most such rules are of one kind: a line with one tag takes something that is free, and a line with
another frees something that is taken. So it is with insert and erase, or close and reopen.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from stress.describe import Format
from stress.generate.drawn import draw
from stress.generate.recipe import Recipe


def drawn_text(
    description: Format, recipe: Recipe, tags: Sequence[str], at_once: bool = False
) -> str:
    """`tags` take and free in the last field's lines. There may be only the first, or none."""
    values, name = draw(description, recipe, at_once), description.block.fields[-1].name
    if tags and {str(row[0]) for row in values[name]} == {tags[-1]}:  # Nothing could replace one.
        mixed = recipe.family.with_option(f"{name}.kinds", "alternating")
        values = draw(description, replace(recipe, family=mixed), at_once)
    text = description.write(values)
    if not (tags and (count := len(values[name]))):
        return text
    lines = text.splitlines()
    lines[-count:] = _mended(lines[-count:], Random(recipe.seed), *tags)
    return "\n".join(lines) + "\n"


def _mended(lines: list[str], random: Random, takes: str, frees: str | None = None) -> list[str]:
    """A line that is not legal becomes its opposite, or else the latest line of a third kind."""
    rows = [line.partition(" ")[::2] for line in lines]
    spare = next((row for row in rows if row[0] not in (takes, frees)), None)
    spare = spare or next((row for row in rows if row[0] == takes), rows[0])
    names_what_it_frees = all(rest for tag, rest in rows if tag == frees)
    order, taken, mended = list[str](), set[str](), []
    for tag, rest in rows:
        if (tag == frees and not taken) or (tag == takes and rest in taken and not frees):
            tag, rest = (takes, rest) if tag == frees and rest else spare
        if frees and taken and (tag == frees or (tag == takes and rest in taken)):
            at = random.randrange(len(order))
            order[at], order[-1] = order[-1], order[at]
            taken.remove(rest := order.pop())
            tag, rest = frees, rest * names_what_it_frees
        elif tag == takes:
            order.append(rest)
            taken.add(rest)
        else:
            spare = tag, rest
        mended.append(f"{tag} {rest}".rstrip())
    return mended
