"""Take the user's reply to the question of an UNSURE result."""

from dataclasses import replace

from stress.save import Replies
from stress.search.results import Report, SolutionResult


def with_reply(report: Report, result: SolutionResult, is_yes: bool) -> SolutionResult | None:
    """Store the reply. Return what the result then is, or None if its failure is no fault."""
    assert result.doubt and result.failure
    replies, keys = Replies(report.store), result.doubt.keys
    replies.add(keys if is_yes else keys[:1], is_yes)
    grounds = result.failure.grounds.after(replies)
    return replace(result, finding=replace(result.failure, grounds=grounds)) if grounds else None
