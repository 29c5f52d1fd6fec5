"""The files that --statement and --samples name, read into a draft.

The room that drafts is imported only once it is needed, so that other commands start no slower.
"""

from __future__ import annotations

import hashlib
import io
import logging
import os
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from stress.assignment import Assignment
from stress.cache import cache_dir, write_atomically
from stress.errors import StressError
from stress.limits import MAX_SAMPLE_BYTES, MAX_STATEMENT_BYTES, MEGABYTE, Limits
from stress.save import read_cases, read_companion, read_limited

if TYPE_CHECKING:
    from stress.draft import Draft, Remarks, Sample

MOST_PDF_PAGES = 8


def load_draft(
    statement: Path | None,
    samples: Path | None,
    to_shrink: Path | None = None,
    is_wide: bool = False,
    kept: Collection[str] = (),
    layouts: Collection[str] = (),
    tests: Sequence[Path] = (),
) -> Draft:
    from stress.draft import Reach, draft

    source = _statement_text(statement) if statement else None
    paths = filter(None, (samples, to_shrink, *tests))
    given = [sample for path in paths for sample in _read_samples(path)]
    reach = Reach.LOWER if to_shrink else Reach.WIDE if is_wide else Reach.NARROW
    drafted = draft(source, given, reach=reach, kept=kept, layouts=layouts)
    if sent := samples and read_companion(samples):
        remarks = replace(
            drafted.remarks,
            seconds=sent.seconds or drafted.remarks.seconds,
            megabytes=sent.megabytes or drafted.remarks.megabytes,
            is_interactive=sent.is_interactive or drafted.remarks.is_interactive,
        )
        drafted = replace(drafted, remarks=remarks)
    return drafted


def load_statement(path: Path, samples: Path | None) -> tuple[str, tuple[Sample, ...], Remarks]:
    """Return its plain text, all the samples and its rules of judging, with no draft."""
    from stress.draft import judging_rules, passages, read_statement

    source = _statement_text(path)
    found = [*read_statement(source).samples, *(_read_samples(samples) if samples else ())]
    different = {tuple(sample.input.split()): sample for sample in found}
    text = "\n".join(passage.text for passage in passages(source))
    return text, tuple(different.values()), judging_rules(source)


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
    problem = replace(assignment.problem, input=draft.format)
    drafted = replace(assignment, problem=problem, generator=None, draft=draft)
    return _with_remarks(drafted, draft.remarks, takes_limits=True)


def judged_by(assignment: Assignment, statement: Path) -> Assignment:
    """Its inputs stay its own. A named problem keeps its limits too."""
    from stress.draft import judging_rules

    remarks = judging_rules(_statement_text(statement))
    return _with_remarks(assignment, remarks, takes_limits=not assignment.words)


def with_checker(assignment: Assignment, checker: str) -> Assignment:
    """For one that the samples' answers show."""
    assert assignment.remarks
    return replace(
        assignment,
        problem=replace(assignment.problem, checker=checker),
        remarks=replace(assignment.remarks, checker=checker),
    )


def _with_remarks(assignment: Assignment, remarks: Remarks, takes_limits: bool) -> Assignment:
    problem, limits = assignment.problem, assignment.limits
    if problem.checker == "tokens":
        problem = replace(problem, checker=remarks.checker or problem.checker)
    else:
        remarks = replace(remarks, checker=None, several_answers=None)
    if not takes_limits:
        remarks = replace(remarks, seconds=None, megabytes=None)
    if remarks.seconds or remarks.megabytes:
        limits = Limits(remarks.seconds or limits.seconds, remarks.megabytes or limits.megabytes)
    files = (*assignment.judges_files, *map(re.escape, remarks.files))
    return replace(assignment, problem=problem, limits=limits, remarks=remarks, judges_files=files)


def pasted_statement() -> Path:
    """Keep standard input as a file, since a report's commands must find the statement again."""
    data = sys.stdin.buffer.read(MAX_STATEMENT_BYTES + 1)
    if not data.strip():
        raise StressError("--statement - reads standard input, which is empty")
    path = cache_dir() / "pasted" / f"{hashlib.sha256(data).hexdigest()[:12]}.txt"
    write_atomically(path, data)
    return path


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


def _statement_text(path: Path) -> str:
    from bs4 import UnicodeDammit

    data = read_limited(path, MAX_STATEMENT_BYTES)
    if data.startswith(b"%PDF"):
        return _pdf_text(data, path)
    page = UnicodeDammit(data, is_html=True)
    # Where nothing declares an encoding, the parser would take any bytes for Windows-1252.
    is_guessed = not page.declared_html_encoding and "utf" not in (page.original_encoding or "")
    if not page.unicode_markup or (is_guessed and not data.isascii()):
        return _text(data, path)
    return "\n".join(page.unicode_markup.splitlines())


def _pdf_text(data: bytes, path: Path) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = PdfReader(io.BytesIO(data)).pages
        if len(pages) > MOST_PDF_PAGES:
            raise StressError(f"{path} has over {MOST_PDF_PAGES} pages: give only one problem's")
        text = "\n".join(page.extract_text() for page in pages)
    except StressError:
        raise
    except Exception as error:  # The library raises many kinds of error for a damaged file.
        raise StressError(f"{path} cannot be read as a PDF: {error}") from None
    if not text.strip():
        raise StressError(f"{path} has no text, only pictures: paste the statement into a file")
    return text


def _text(data: bytes, path: Path) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise StressError(f"{path} is not UTF-8 text: save or paste it as that") from None
    return "\n".join(text.splitlines())
