"""Run a package's Python validator and checker as a judge will, with no toolkit in reach."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from stress.errors import BrokenProgram
from stress.export.contents import Contents, Files

#: The shortest few are enough to show that a program stands alone.
REHEARSED_TESTS = 3
SECONDS = 120
ACCEPTED = 42


def rehearse(files: Files, contents: Contents) -> None:
    entries = [name for name in files if name.endswith("/main.py") and "validator" in name]
    if not entries:
        return
    with tempfile.TemporaryDirectory(prefix="stress-rehearsal-") as name:
        folder = Path(name)
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
        for test in sorted(contents.tests, key=lambda each: len(each.input))[:REHEARSED_TESTS]:
            (folder / "test.in").write_bytes(test.input)
            (folder / "test.ans").write_bytes(test.answer)
            for entry in entries:
                reads_answer = entry.startswith(("output", "answer"))
                arguments = ["test.in", "test.ans", "./"] if reads_answer else []
                stdin = test.answer if reads_answer else test.input
                if complaint := _complaint([entry, *arguments], stdin, folder):
                    message = f"nothing was exported: {entry} fails on its own: {complaint}"
                    raise BrokenProgram(message, test.input)


def _complaint(arguments: list[str], stdin: bytes, folder: Path) -> str | None:
    command = [shutil.which("pypy3") or sys.executable, "-E", "-S", *arguments]
    try:
        run = subprocess.run(command, input=stdin, cwd=folder, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return f"it did not finish in {SECONDS} s"
    said = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return None if run.returncode == ACCEPTED else said or f"exit code {run.returncode}"
