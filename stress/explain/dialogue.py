"""A dialogue as numbered rows, with the turn at which it went wrong marked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from stress.explain.excerpt import LINE_BYTES, ExcerptRow, start_of
from stress.explain.text import counted
from stress.judge import Dialogue, Side, Utterance

#: Of a longer dialogue, the opening and the end are shown.
FIRST_LINES, LAST_LINES = 10, 40


def remark(dialogue: Dialogue, went_wrong: bool) -> str:
    if not went_wrong:
        return counted(dialogue.turn, "turn")
    return f"went wrong at turn {dialogue.turn:,}" if dialogue.turn else "no turn was taken"


def rows(dialogue: Dialogue, went_wrong: bool) -> list[ExcerptRow]:
    lines, wrong_turn = dialogue.lines, dialogue.turn if went_wrong else None
    width = len(str(dialogue.turn))
    has_passes = any(line.pass_number > 1 for line in lines)

    def shown(part: Sequence[Utterance]) -> Iterator[ExcerptRow]:
        for before, line in zip((None, *part), part, strict=False):
            if has_passes and (before is None or before.pass_number != line.pass_number):
                yield ExcerptRow(f"pass {line.pass_number}", is_remark=True)
            yield replace(_row(line, width, wrong_turn), speaker=line.side)

    if len(lines) <= FIRST_LINES + LAST_LINES:
        made = list(shown(lines))
    else:
        hidden = counted(len(lines) + dialogue.left_out - FIRST_LINES - LAST_LINES, "more line")
        gap = ExcerptRow(f"... {hidden}", is_remark=True)
        made = [*shown(lines[:FIRST_LINES]), gap, *shown(lines[-LAST_LINES:])]
    if wrong_turn and (not lines or lines[-1].turn < wrong_turn):
        made.append(ExcerptRow(_label(str(wrong_turn), Side.SOLUTION, width), "(nothing)"))
    return made or [ExcerptRow("(nothing)", is_remark=True)]


def _row(line: Utterance, width: int, wrong_turn: int | None) -> ExcerptRow:
    text = start_of(line.text, LINE_BYTES)
    if line.side is Side.INTERACTOR:
        return ExcerptRow(_label("", line.side, width) + text)
    label = _label(str(line.turn), line.side, width)
    if line.turn == wrong_turn:
        return ExcerptRow(label, text or "(a blank line)")
    return ExcerptRow(label + text)


def _label(turn: str, side: Side, width: int) -> str:
    return f"{turn:>{width}} {side:<{len(Side.INTERACTOR)}}  "
