"""From a model's reply to a saved problem file. Its code runs only in a confined process."""

import hashlib
import os
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from stress.ask.checking import complaint_about
from stress.ask.request import Task, is_short
from stress.errors import StressError
from stress.limits import Limits
from stress.load import MODEL_MARK, is_problem_file, require_sandbox
from stress.run import (
    CompileError,
    Toolchain,
    build_anywhere,
    call_enclosed,
    must_enclose,
    read_sources,
)
from stress.save import read_limited

MAX_REPLY_BYTES, LONGEST_COMPLAINT = 1 << 20, 3_000
#: For all the checks together, since code can ignore the deadline of each step.
CHECKING = Limits(120, 4096)
#: `fuzz --ask` puts this after the solution's name.
SAVED_SUFFIX = ".problem.py"
_SETS_PROBLEM = re.compile(r"^PROBLEM\b.*=", re.MULTILINE)
_HEADER = """\
{mark}. Delete this line once you have read the file, and agree with it.
# Until then it runs only in the sandbox, and a failure that rests on it is a question.
# It came from {origin}, for {statement} ({digest}).

"""


def code_in(reply: str) -> str:
    """A model that thinks aloud writes its file last. A chat's copy button gives no fence."""
    from markdown_it import MarkdownIt

    blocks = [token.content for token in MarkdownIt().parse(reply) if token.type == "fence"]
    return next(filter(_SETS_PROBLEM.search, reversed(blocks or [reply])), "")


@dataclass(frozen=True)
class Checks:
    task: Task
    #: The problem file that is wanted.
    target: Path
    toolchain: Toolchain
    sandbox_wish: bool | None = None

    def __post_init__(self) -> None:
        """These faults are the user's, and are named before any model is asked."""
        require_sandbox(self.sandbox_wish)
        try:
            if accepted := self.task.accepted:
                build_anywhere(accepted, self.toolchain, trusted=True)
        except CompileError as error:
            raise StressError(f"the reference {accepted} does not compile:\n{error}") from None

    def complaint(self, replies: Sequence[str]) -> str:
        """Say what is wrong with one reply, or between two. Return "" if nothing is."""
        codes = list(map(code_in, replies))
        if not all(codes):
            return "the reply has no fenced Python block that sets PROBLEM"
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"file{at}.py") for at, _ in enumerate(codes, 1)]
            for file, code in zip(files, codes, strict=True):
                file.write_bytes(code.encode())
            if not all(map(is_problem_file, files)):
                return "the file imports nothing from stress"
            try:
                complaint = self._confined(files, Path(folder))
            except StressError as error:
                complaint = f"the checks could not finish. {error}"
        return complaint.replace(folder + os.sep, "")[:LONGEST_COMPLAINT]

    def _confined(self, files: list[Path], folder: Path) -> str:
        """A complaint goes to the model, so its code cannot read the user's other files."""
        check = partial(complaint_about, files, self.task, self.toolchain)
        if not must_enclose(self.sandbox_wish):
            return check()
        readable = [folder]
        if accepted := self.task.accepted:
            language = self.toolchain.language_of(accepted)
            readable += read_sources(accepted, language, confined=True).files
        return str(
            call_enclosed(check, self.target, self.toolchain, readable, _refuse, False, CHECKING)
        )


def _refuse(path: Path, _: Path) -> None:
    raise StressError(f"The sandbox refuses to write {path}.")


def file_text(reply: str, origin: str, statement: Path, checks: Checks) -> str:
    task = checks.task
    text = _HEADER.format(
        mark=MODEL_MARK,
        origin=repr(origin),
        statement=repr(statement.name),
        digest=_digest(statement),
    )
    text += code_in(reply).rstrip() + "\n"
    folder = checks.target.absolute().parent
    # In any other folder, the sandbox lets it be read only if --ref names it.
    if task.accepted and task.accepted.parent.samefile(folder):
        text += "\nimport dataclasses\n\n"
        changes = f"reference={task.accepted.name!r}, reference_fits=None"
        text += f"PROBLEM = dataclasses.replace(PROBLEM, {changes})\n"
    pairs = [f"    {(each.input, each.answer)!r},\n" for each in filter(is_short, task.samples)]
    return f"{text}\nSAMPLES = [\n{''.join(pairs)}]\n"


def saved_for(statement: Path, folder: Path) -> Path | None:
    """Find the file that was accepted for this very statement."""
    digest = f"({_digest(statement)})".encode()
    for path in sorted(folder.glob(f"*{SAVED_SUFFIX}")):
        with suppress(StressError):
            if digest in read_limited(path):
                return path
    return None


def _digest(statement: Path) -> str:
    return "SHA-256 " + hashlib.sha256(read_limited(statement)).hexdigest()[:16]
