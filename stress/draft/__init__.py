"""From a statement, samples or one failing input to a description, by rules and offline."""

from stress.draft.doubts import Leaning
from stress.draft.drafting import Draft, draft, possible_formats
from stress.draft.guesses import Reach
from stress.draft.sample import Sample

__all__ = ["Draft", "Leaning", "Reach", "Sample", "draft", "possible_formats"]
