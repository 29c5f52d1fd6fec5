"""What users' checkers have in common: a time limit, and words that end up in a report."""

from stress.compare.builtin import escaped

CHECKER_SECONDS = 60.0
REJECTED = "the checker rejected the output"
_SHOWN_CHARACTERS = 200


def one_line(remark: str) -> str:
    line = " ".join(remark[: 10 * _SHOWN_CHARACTERS].split())
    return escaped(line[:_SHOWN_CHARACTERS]) + "..." * (len(line) > _SHOWN_CHARACTERS)
