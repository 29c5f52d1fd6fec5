"""Find two inputs that differ by 1 in a large number, and have different answers.

A rounded square root or a wrong `<` fails only there, and no random number ever falls on the spot.
"""

import re
import time
from random import Random

from stress.inputs import Case, Source
from stress.judge import Judge

#: The other streams try every smaller number.
LARGE_NUMBER = re.compile(rb"(?<!\S)[1-9]\d{3,18}(?!\S)")
MOST_SECONDS = 0.5


def at_a_threshold(source: Source, judge: Judge, case: Case, random: Random) -> list[Case]:
    """Lower one number of an answered input by binary search, while it stays legal."""
    numbers = list(LARGE_NUMBER.finditer(case.text))
    if not (numbers and case.answer):
        return []
    number, deadline = random.choice(numbers), time.monotonic() + MOST_SECONDS
    high = int(number[0])
    low, below, above = random.randrange(high // 2, high), None, case
    middle = low
    while time.monotonic() < deadline:
        text = case.text[: number.start()] + b"%d" % middle + case.text[number.end() :]
        legal = source.admitted([Case(text)]) if source.allows(text) else []
        if not legal or (tried := judge.answered(legal)[0]).answer is None:
            break
        if tried.answer != case.answer:
            low, below = middle, tried
        elif below:
            high, above = middle, tried
        if below is None or high - low == 1:
            return [below, above] if below else []
        middle = (low + high) // 2
    return []
