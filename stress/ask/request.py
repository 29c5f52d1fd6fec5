"""What a model is told. It never sees a solution, so it cannot copy that solution's fault."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stress.draft import Remarks, Sample
from stress.errors import StressError
from stress.load import load_draft, load_statement

#: A longer sample is checked, but is neither sent nor saved.
LONGEST_SAMPLE = 3_000
_HERE = Path(__file__).parent

_BRUTE_FORCE = """\
- Write `reference` as a brute force that follows the statement's words, and is plainly right.
  Give its reach as `reference_fits`. Make that as wide as simple code allows: it must cover a
  sample, and small inputs with large numbers are worth covering too."""
_NO_BRUTE_FORCE = "- Write no `reference`: an accepted solution gives the answers."
_CHECKER = """\
- If several outputs are right, write a `checker` that accepts all of them and nothing else. If the
  statement allows an error in numbers, or any letter case, name that checker."""
_INTERACTOR = """\
- The problem is interactive. Describe the hidden data, and write an `interactor` that enforces
  every rule. The samples show dialogues, so they need not parse. Write no `reference`."""


@dataclass(frozen=True)
class Task:
    """The problem that a model must write a file for."""

    statement: str
    samples: tuple[Sample, ...]
    remarks: Remarks
    #: The description that our rules drafted, with its guesses as comments. It may be empty.
    draft: str = ""
    #: The user's accepted solution.
    accepted: Path | None = None


def load_task(statement: Path, samples: Path | None, accepted: Path | None) -> Task:
    if accepted and not accepted.exists():
        raise StressError(f"--ref {accepted}: no such file")
    text, all_samples, remarks = load_statement(statement, samples)
    if not text.strip():
        raise StressError(f"{statement} has no text")
    draft = ""
    with suppress(StressError):  # A model may well read what the rules cannot.
        draft = load_draft(statement, samples).description
    # A page shows dialogues, which are not the hidden data.
    tidied = () if remarks.is_interactive else tuple(map(_tidied, all_samples))
    return Task(text, tidied, remarks, draft, accepted and accepted.absolute())


def _tidied(sample: Sample) -> Sample:
    """Spaces within a line may be part of the question, so without them the answer is unknown."""
    lines = sample.input.strip("\n").split("\n")
    is_respaced = any("  " in line.strip() for line in lines)
    text = "".join(" ".join(line.split()) + "\n" for line in lines)
    return Sample(sample.name, text, None if is_respaced else sample.answer)


def request(task: Task) -> str:
    judging = f"{_NO_BRUTE_FORCE if task.accepted else _BRUTE_FORCE}\n{_CHECKER}"
    instructions = (_HERE / "request.txt").read_text("utf-8")
    parts = [instructions.format(judging=_INTERACTOR if task.remarks.is_interactive else judging)]
    parts += ["## The statement", fenced(task.statement)]
    for number, sample in enumerate(filter(is_short, task.samples), 1):
        parts += [f"## Sample {number}: the input, then an answer", fenced(sample.input)]
        parts.append("The answer is not known." if sample.answer is None else fenced(sample.answer))
    if task.draft:
        parts += ["## A draft by simple rules, which is often wrong", fenced(task.draft)]
    page = (_HERE / "assistants.md").read_text("utf-8")
    parts.append(page[page.index("## The notation") : page.index("## The commands")])
    return "\n\n".join(part.strip("\n") for part in parts) + "\n"


def is_short(sample: Sample) -> bool:
    return len(sample.input) + len(sample.answer or "") <= LONGEST_SAMPLE


def fenced(text: str) -> str:
    """The fence is longer than any that the text holds."""
    fence = "`" + max(["``", *re.findall("`+", text)], key=len)
    return "\n".join([fence, text.rstrip("\n"), fence])
