"""What a draft is unsure of, and which of those doubts concern one input."""

from collections.abc import Mapping
from dataclasses import dataclass

from stress.draft.observed import Observed
from stress.draft.reading import Mismatch, read, split_lines
from stress.draft.rules import Rule


@dataclass(frozen=True)
class Leaning:
    """Why an input may be illegal. Each part is empty if it is certainly legal."""

    #: The guesses that must be right for it to be legal.
    guesses: tuple[str, ...] = ()
    #: The sentences that no rule took up, and that may be about it.
    unread: tuple[str, ...] = ()
    #: The rules that every sample keeps, and that it breaks. `draft` takes them as `kept`.
    breaks: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.guesses or self.unread or self.breaks)


@dataclass(frozen=True)
class Doubts:
    samples: Observed
    #: Every input but the samples leans on these.
    guesses: tuple[str, ...]
    unread: tuple[str, ...]
    #: Rules that the samples suggest and the statement does not settle, each in words.
    hypotheses: Mapping[Rule, str]

    def about(self, text: str) -> Leaning:
        try:
            tokens = read(self.samples.layout, split_lines(text))
            seen = self.samples.alike(tokens)
        except (Mismatch, ValueError):
            return Leaning((*self.guesses, "an input may have another layout"), self.unread)
        if tokens == self.samples.tokens:
            return Leaning()
        broken = (words for rule, words in self.hypotheses.items() if not rule.holds(seen))
        return Leaning(self.guesses, self.unread, tuple(broken))
