"""Ask the question of an UNSURE result in a terminal."""

import sys
from dataclasses import replace
from pathlib import Path

from stress.explain.terminal import show_question, show_verdict
from stress.explain.text import printable
from stress.search import Report, with_reply

_REPLIES = {"y": True, "yes": True, "n": False, "no": False}


def can_ask() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def after_questions(report: Report) -> Report | None:
    """Return None if a failure turned out to be no fault, so that the command must run again."""
    results = []
    for first in report.results:
        result = first
        while result.doubt and result.doubt.keys:
            show_question(result)
            if (is_yes := _reply()) is None:
                break
            if (settled := with_reply(report, result, is_yes)) is None:
                return None
            result = settled
        if result.verdict is not first.verdict:
            show_verdict(report, result)
        results.append(result)
    return replace(report, results=tuple(results))


def wants_added(tests: Path) -> bool:
    name = "CPH's tests" if tests.suffix == ".prob" else printable(str(tests))
    return bool(_reply(f"Add it to {name}? [y/N] "))


def _reply(prompt: str = "[y/n, or Enter if you do not know] ") -> bool | None:
    """Return None if the user leaves the question open."""
    try:
        while True:
            print(prompt, end="", flush=True)
            word = input().strip().lower()
            if word in _REPLIES or not word:
                return _REPLIES.get(word)
    except (EOFError, KeyboardInterrupt):
        print()
        return None
