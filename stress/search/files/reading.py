"""Inputs that come from files: made legal, given a current answer, and run as a judge would."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from stress.errors import BrokenProgram, StressError
from stress.inputs import Answer, Author, Case, Legality, Source
from stress.judge import Judge, Judgement
from stress.run import Program
from stress.save import CaseFile, Metadata, SavedCase, Store, input_key, read_metadata, tidy
from stress.search.context import Context
from stress.search.files.store_folder import has_this_answer, is_foreign, owner_mark
from stress.verdict import Verdict


class IllegalInput(StressError):
    """The description or a validator refuses a file."""


@dataclass(frozen=True)
class ReadCase(Case):
    """A case from a file. Its origin is the file's name."""

    path: Path = Path()
    #: The file's own bytes, where they had to be tidied.
    original: bytes | None = None
    #: For a saved case.
    metadata: Metadata | None = None
    #: Saved from another generator or a draft, so that nothing here says that it is legal.
    is_foreign: bool = False

    @property
    def stored_checker(self) -> str:
        """Return the checker for which its answer was saved, if that answer is the one in use."""
        is_stored = self.answer is not None and self.answer.author is Author.FILE
        return self.metadata.checker if self.metadata and is_stored else ""

    @property
    def needs_sanitizers(self) -> bool:
        return bool(self.metadata and self.metadata.sanitized)


def legal_form(source: Source, raw: bytes) -> bytes:
    """Return the input without stray whitespace. Raises IllegalInput if it is not legal."""
    clean = tidy(raw)
    if not source.can_validate:
        return clean
    complaint = source.complaint(clean)
    if complaint is None:
        return clean
    # An empty list is a blank line, which may be the file's last.
    spaced = b"".join(b" ".join(line.split()) + b"\n" for line in clean.splitlines())
    for other in (raw, clean + b"\n", clean + b"\n\n", *[spaced] * source.is_guessed):
        if other != clean and source.complaint(other) is None:
            return other
    raise IllegalInput(complaint)


def saved_cases(context: Context) -> Iterator[ReadCase]:
    return filter(None, (saved_case(context, path) for path in context.store.paths()))


def file_cases(
    context: Context, files: list[CaseFile], outrank_draft: bool = False
) -> Iterator[ReadCase]:
    """With `outrank_draft`, the user's file is legal even where a draft refuses it."""
    for file in files:
        if (
            case := saved_case(context, file.path)
            if _is_ours(file)
            else _file_case(context, file, outrank_draft)
        ):
            yield replace(case, origin=file.name)


def damaged_cases(context: Context, files: list[CaseFile] | None) -> Iterator[str]:
    """Name the unreadable saved cases among `files`, or else in the store."""
    for path in context.store.paths() if files is None else (f.path for f in files if _is_ours(f)):
        try:
            Store(path.parent).load(path)
        except StressError:
            yield path.name


def run_case(_: Source, judge: Judge, item: tuple[Program, Case, bool]) -> Judgement:
    """Run a case in a fresh process. If it passes and the flag is set, sanitize it too."""
    program, case, sanitize = item
    judgement = judge.run_cold(program, case)
    sanitized = sanitize and judgement.verdict is Verdict.AC and judge.programs.sanitized(program)
    if sanitized and (checked := judge.run_cold(sanitized, case)).verdict is not Verdict.AC:
        return checked
    return judgement


def _is_ours(file: CaseFile) -> bool:
    try:
        return file.home.is_dir() and read_metadata(file.path) is not None
    except StressError:
        return False


def _file_case(context: Context, file: CaseFile, outranks_draft: bool = False) -> ReadCase | None:
    raw, written = file.read_input(), file.read_answer()
    tests = context.assignment.tests
    if tests is not None and file.path.absolute().is_relative_to(tests):
        text = raw  # A package's own tests are the authority on what is legal.
    else:
        try:
            text = legal_form(context.source, raw)
        except IllegalInput as error:
            if not (outranks_draft and context.source.legality is Legality.DRAFTED):
                context.progress.notice(
                    f"{file.path} was skipped, as it is not a legal input: {error}"
                )
                return None
            text = tidy(raw)
    if written is not None:
        answer: Answer | None = Answer(tidy(written), Author.FILE)
    else:
        answer = context.judge.answer(text)
        author = answer and answer.author.name.lower()
        instead = f"the {author} answered" if author else "only crashes and limits count"
        if not context.problem.is_dialogue:
            context.progress.notice(f"{file.path} has no answer file, so {instead}.")
    original = None if text == raw else raw
    return ReadCase(text, None, None, answer, file.name, file.path, original, is_given=True)


def saved_case(context: Context, path: Path, sets_aside: bool = False) -> ReadCase | None:
    """Read a saved case. With `sets_aside`, return None if it may be illegal now."""
    store = Store(path.parent)
    try:
        case = store.load(path)
    except StressError as error:
        context.progress.notice(f"The saved case {path} is damaged, and was left alone: {error}.")
        return None
    if case.metadata is None:
        answer_name = None if case.answer is None else path.with_suffix(".ans").name
        return _file_case(context, CaseFile(path.stem, path.parent, path.name, answer_name))
    draft = context.assignment.draft
    if complaint := context.source.complaint(case.input):
        if draft and draft.has_wider:
            return None  # The search under the wider draft runs it, or names it.
        context.progress.notice(
            f"The saved case {path} was skipped, as it is no longer legal: {complaint}"
        )
        return None
    source, saved = context.source, case.metadata
    is_legal = True if source.can_validate else store.replies.get(input_key(case.input))
    # Draws were once varied with no validator to check the result.
    is_guessed = not is_legal and (
        saved.drafted or (bool(saved.generator) and saved.family == "mutation")
    )
    if is_legal is False:
        return None
    if is_guessed and sets_aside:
        context.progress.notice(f"The saved case {path} was not run: it may be illegal.")
        return None
    foreign = not is_legal and is_foreign(source, saved)
    if foreign and sets_aside:
        context.progress.notice(
            f"Saved cases in {path.parent} were not run: another generator, or other arguments, "
            "made them, so they may be illegal now or belong to another problem. "
            "`replay` runs them, and --validator can show that they are legal."
        )
        return None
    is_marked = is_guessed or foreign
    if not (context.problem.reference or context.problem.solvers):
        stored = None if case.answer is None else Answer(tidy(case.answer), Author.FILE)
        return ReadCase(case.input, None, None, stored, path.stem, path, None, saved, is_marked)
    foreign |= bool(saved.generator) and not (source.can_validate or source.makes_inputs)
    try:
        answer = context.judge.answer(case.input)
    except BrokenProgram:
        if not foreign:
            raise
        answer = None
    if foreign and not has_this_answer(context.judge, case, answer):
        context.progress.notice(
            f"The saved case {path} was skipped: the generator and the answer have both changed, "
            "so it may belong to another problem."
        )
        return None
    if not foreign and store.folder.resolve() == context.store.folder.resolve():
        _refresh(context, store, case, answer)
    return ReadCase(case.input, None, None, answer, path.stem, path, None, saved, is_marked)


def _refresh(context: Context, store: Store, case: SavedCase, answer: Answer | None) -> None:
    """Rewrite a saved answer once the reference has changed. A saved answer is never trusted."""
    assert case.metadata is not None
    fingerprint = context.judge.fingerprint
    if answer is None:
        return
    agrees = has_this_answer(context.judge, case, answer)
    # Problems of one name may share a folder, and none may rewrite another's answer.
    is_own = case.metadata.owner == owner_mark(context.settings.store, context.assignment)
    if case.metadata.reference == fingerprint or not is_own:
        if not agrees:
            context.progress.notice(
                f"The answer file of {case.path} is damaged or stale, and was left alone: "
                "its answer was recomputed."
            )
        return
    context.progress.notice(
        "The reference has changed, so the answers of saved cases were recomputed."
    )
    if not agrees:
        context.progress.notice(
            f"The answer to {case.path} is not what it was when the case was saved."
        )
    try:
        store.describe(case.path, answer.text, replace(case.metadata, reference=fingerprint))
    except OSError as error:
        context.progress.notice(
            f"The new answers were not saved in {store.folder}: {error.strerror}."
        )
