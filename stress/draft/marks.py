"""What a draft made of each sentence of its statement, for a report to show."""

from collections.abc import Collection, Iterator
from enum import Enum

from stress.draft.evidence import Evidence
from stress.draft.fitting import sentences_of
from stress.draft.layout import length_of


class Mark(Enum):
    READ = "read"
    #: It brings in a value of which something had to be guessed.
    GUESSED = "guessed"
    UNREAD = "unread"


def marked(
    evidence: Evidence, unread: Collection[str], guessed: Collection[str]
) -> Iterator[tuple[str, Mark | None]]:
    """Give each sentence with its mark, or with None if it is not about the input.

    `guessed` has the names of the values that the guesses are about.
    """
    if (statement := evidence.statement) is None:
        return
    numbers = {
        mention.sentence
        for name, mention in evidence.fit.mentions.items()
        if name in guessed or length_of(name) in guessed
    }
    marks = dict.fromkeys([*sentences_of(statement), *evidence.stated.rules.values()], Mark.READ)
    marks |= {
        text: Mark.GUESSED for at, text in enumerate(sentences_of(statement)) if at in numbers
    }
    marks |= dict.fromkeys(unread, Mark.UNREAD)
    about_input = [*statement.input, *statement.constraints]
    for text in dict.fromkeys(
        [*statement.story, *about_input, *statement.output, *statement.notes]
    ):
        yield text, marks.get(text)
