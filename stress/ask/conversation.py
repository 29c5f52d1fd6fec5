"""Ask the user's command twice, independently, and send each complaint back."""

import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from stress.ask.reply import MAX_REPLY_BYTES, Checks, code_in
from stress.ask.request import fenced, request
from stress.cache import write_atomically
from stress.errors import StressError
from stress.progress import Progress

#: In each of the two conversations.
MOST_TRIES = 4
_POLL_SECONDS, _LAST_WORDS = 0.05, 500


def to_send_back(complaint: str) -> str:
    return f"Your file failed a check: {complaint}\n\nReply with the whole file again, corrected.\n"


@dataclass
class _Conversation:
    number: int
    reply: str = ""
    tries: int = 0


@dataclass(frozen=True)
class Model:
    """The command is the user's own, so it runs in their shell, with their rights."""

    command: str
    seconds: float
    checks: Checks
    progress: Progress

    def accepted_reply(self) -> str:
        first, second = both = _Conversation(1), _Conversation(2)
        dispute = ""
        while True:
            for each in both:
                self._ask_until_it_passes(each, dispute)
            self.progress.status("testing the two files against each other")
            is_same = code_in(first.reply) == code_in(second.reply)
            if is_same or not (dispute := self.checks.complaint([first.reply, second.reply])):
                return first.reply

    def _ask_until_it_passes(self, conversation: _Conversation, dispute: str) -> None:
        number = conversation.number
        complaint = dispute and (
            f"two files were written independently, and yours is file {number}. They disagree, so "
            f"read the statement again, and change yours only if it is wrong: {dispute}"
        )
        while conversation.tries < MOST_TRIES:
            conversation.tries += 1
            text = request(self.checks.task)
            if complaint:
                earlier = code_in(conversation.reply) or conversation.reply[-_LAST_WORDS:]
                text += f"\n## Your last reply\n\n{fenced(earlier)}\n\n{to_send_back(complaint)}"
            self.progress.status(f"asking for file {number} of 2, try {conversation.tries}")
            try:
                conversation.reply = self._reply_to(text)
            except StressError as error:
                raise StressError(f"{error}{self._kept(conversation.reply)}") from None
            self.progress.status(f"checking file {number}")
            if not (complaint := self.checks.complaint([conversation.reply])):
                return
        raise StressError(
            f"after {MOST_TRIES} tries, the model's file still fails: {complaint}"
            + self._kept(conversation.reply)
        )

    def _kept(self, reply: str) -> str:
        if not reply:
            return ""
        # The user may have begun to mend an earlier one.
        ends = (f".{number}.reply.txt" if number > 1 else ".reply.txt" for number in count(1))
        path = next(each for each in map(self.checks.target.with_suffix, ends) if not each.exists())
        write_atomically(path, reply.encode())
        return f"\nThe last reply is in {path}. Mend it, and give it to `stress new` as --reply."

    def _reply_to(self, text: str) -> str:
        """Its streams are files, so it need not read the request, and may print without end."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            given, out, err = (Path(folder, name) for name in ("request", "reply", "errors"))
            given.write_bytes(text.encode())
            with given.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
                process = subprocess.Popen(
                    self.command, shell=True, stdin=stdin, stdout=stdout, stderr=stderr
                )
            self._wait_for(process, out)
            reply, said = (each.read_text("utf-8-sig", "replace") for each in (out, err))
        if process.returncode or not reply.strip():
            fault = f"exited with {process.returncode}" if process.returncode else "printed nothing"
            words = (said or reply).strip()[-_LAST_WORDS:]
            raise StressError(f"the --ask command {fault}{': ' * bool(words)}{words}")
        return reply

    def _wait_for(self, process: "subprocess.Popen[bytes]", out: Path) -> None:
        ends = time.monotonic() + self.seconds
        try:
            while True:
                has_ended = process.poll() is not None
                if out.stat().st_size > MAX_REPLY_BYTES:
                    raise StressError("the --ask command printed over 1 MB")
                if has_ended:
                    return
                if time.monotonic() > ends:
                    raise StressError(
                        f"the --ask command did not finish in {self.seconds:g} s. "
                        "If it is only slow, raise --ask-time"
                    )
                time.sleep(_POLL_SECONDS)
        finally:
            if process.poll() is None:
                _kill_with_children(process.pid)
                process.wait()


def _kill_with_children(pid: int) -> None:
    import psutil

    shell = psutil.Process(pid)
    for each in (shell, *shell.children(recursive=True)):
        with suppress(psutil.Error):
            each.kill()
