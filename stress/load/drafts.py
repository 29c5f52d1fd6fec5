"""The files that --statement and --samples name, read into a draft.

The room that drafts is imported only once it is needed, so that other commands start no slower.
"""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from stress.assignment import Assignment
from stress.errors import StressError
from stress.limits import MAX_SAMPLE_BYTES, MAX_STATEMENT_BYTES, MEGABYTE, Limits
from stress.save import read_cases, read_companion, read_limited

if TYPE_CHECKING:
    from stress.draft import Draft, Sample


def load_draft(
    statement: Path | None,
    samples: Path | None,
    to_shrink: Path | None = None,
    is_wide: bool = False,
    kept: Collection[str] = (),
) -> Draft:
    from stress.draft import Reach, draft

    source = _text(read_limited(statement, MAX_STATEMENT_BYTES), statement) if statement else None
    given = [sample for path in (samples, to_shrink) if path for sample in _read_samples(path)]
    reach = Reach.LOWER if to_shrink else Reach.WIDE if is_wide else Reach.NARROW
    drafted = draft(source, given, reach=reach, kept=kept)
    if sent := samples and read_companion(samples):
        remarks = replace(
            drafted.remarks,
            seconds=sent.seconds or drafted.remarks.seconds,
            megabytes=sent.megabytes or drafted.remarks.megabytes,
            is_interactive=sent.is_interactive or drafted.remarks.is_interactive,
        )
        drafted = replace(drafted, remarks=remarks)
    return drafted


def draft_of_texts(texts: Sequence[bytes]) -> Draft:
    """One to shrink the first text by."""
    from stress.draft import Reach, Sample, draft

    return draft(
        None,
        [Sample("the input", each.decode(errors="replace")) for each in texts],
        reach=Reach.LOWER,
    )


def with_draft(assignment: Assignment, draft: Draft) -> Assignment:
    """Its inputs then come from the draft, and it is judged as the statement says."""
    problem, limits, remarks = assignment.problem, assignment.limits, draft.remarks
    problem = replace(problem, input=draft.format, checker=remarks.checker or problem.checker)
    if remarks.seconds or remarks.megabytes:
        limits = Limits(remarks.seconds or limits.seconds, remarks.megabytes or limits.megabytes)
    return replace(assignment, problem=problem, limits=limits, generator=None, draft=draft)


def drafted_file(drafted: Draft, path: Path, reference: Path | None, samples: Path | None) -> str:
    """The text to write at `path`, from whose folder the other paths then start."""
    if reference and not reference.exists():
        raise StressError(f"{reference} does not exist")
    paths = {"reference": reference, "samples": samples}
    relative = {key: os.path.relpath(each, path.parent) for key, each in paths.items() if each}
    return drafted.problem_file({key: Path(each).as_posix() for key, each in relative.items()})


def _read_samples(source: Path) -> Iterator[Sample]:
    from stress.draft import Sample

    total = 0
    for case in read_cases(source):
        text, answer = case.read_input(), case.read_answer()
        if (total := total + len(text)) > MAX_SAMPLE_BYTES:
            limit = MAX_SAMPLE_BYTES // MEGABYTE
            raise StressError(f"{source} is larger than the limit of {limit} MB for a draft")
        answer_text = None if answer is None else _text(answer, case.path)
        yield Sample(str(case.path), _text(text, case.path), answer_text)


def _text(data: bytes, path: Path) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise StressError(f"{path} is not UTF-8 text: save or paste it as that") from None
    return "\n".join(text.splitlines())
