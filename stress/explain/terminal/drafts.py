"""What a draft guessed and what it could not read, for the terminal and for JSON."""

from stress.draft import Draft
from stress.explain.text import one_line


def draft_lines(draft: Draft) -> list[str]:
    lines = [f"Guess: {guess}" for guess in draft.guesses]
    lines += [f"Not read: {sentence}" for sentence in draft.not_understood]
    return [one_line(line) for line in (*lines, *_to_fill_in(draft))]


def draft_facts(draft: Draft) -> dict[str, object]:
    return {
        "guesses": list(draft.guesses),
        "not_understood": list(draft.not_understood),
        "warnings": _to_fill_in(draft),
    }


def _to_fill_in(draft: Draft) -> list[str]:
    if draft.remarks.is_interactive:
        return ["The problem is interactive, so fill in the function `interact`."]
    if sentence := draft.remarks.several_answers:
        return [f"Several answers are right, so fill in the function `check`: {sentence[:200]}"]
    return []
