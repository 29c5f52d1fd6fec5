"""Judge how a run ended: everything but whether its answer is right."""

import re
import signal
from dataclasses import dataclass, replace

from stress.limits import MEGABYTE, Limits
from stress.run.platform.system import SIGKILL, SIGXCPU, SIGXFSZ
from stress.run.program import Program
from stress.run.watch import MEMORY_MARGIN, MOST_PROCESSES, SCRATCH_BYTES
from stress.verdict import Verdict

STDERR_BYTES = 64 * MEGABYTE
KILLED = -SIGKILL
#: The exit codes of a validator, a checker or an interactor in the Kattis convention.
KATTIS_ACCEPTS, KATTIS_REJECTS = 42, 43

_THREAD_CRASH = b"Exception in thread "
_FINDING = re.compile(r"runtime error: .*|Assertion .*|(?<=ERROR: AddressSanitizer: ).*")
#: A sanitizer needs more stack and memory than the real build, so these prove nothing.
_EXHAUSTION = re.compile(
    r"AddressSanitizer:? (stack-overflow|out.of.memory|allocat|requested allocation|failed to)"
    r"|std::bad_alloc|False positive error reports may follow"
)
_EXCEPTION = re.compile(
    r'^(?:Exception in thread "[^"]*" |terminate called after throwing an instance of )(.*)'
    r"|^([\w.]*(?:Error|Exception)\b.*)|(Assertion .*)|panicked at .*\n(.*)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Outcome:
    #: RE, TLE, MLE or OLE, or None if the program ended well.
    failure: Verdict | None
    stdout: bytes
    #: The end of it, if it was long.
    stderr: bytes
    #: Minus the signal's number, if one ended the program.
    exit_code: int
    #: Processor time.
    seconds: float
    megabytes: float
    detail: str = ""
    source_line: int | None = None
    #: What the run added to its request's blob.
    blob: bytes = b""
    #: Its server's, as variation.py chose it, or 0 for one that the program's runtime chose.
    hash_seed: int = 0
    #: What the sandbox was seen to refuse in the run's batch.
    refused: tuple[str, ...] = ()

    @property
    def was_killed_from_outside(self) -> bool:
        return self.exit_code == KILLED and not self.failure


def explained(run: Outcome, program: Program, limits: Limits) -> Outcome:
    """`run` has been judged by its limits alone. This adds what its ending and its words say."""
    if not (run.exit_code or program.sanitized or _THREAD_CRASH in run.stderr):
        return run
    failure, detail, stderr, line = run.failure, run.detail, run.stderr, None
    if run.exit_code:
        text = with_users_names(stderr.decode(errors="replace"), program)
        stderr = text.encode(errors="replace")
        if program.sanitized:
            failure, detail = _finding(text)
        elif not failure:
            failure, detail = _out_of_memory(text, program, limits)
            if not failure:
                failure, detail = Verdict.RE, _crash(run, text, limits)
        line = source_line(text, program) if failure == Verdict.RE else None
    elif program.sanitized:
        failure, detail = None, ""
    elif not failure:
        # A thread's death leaves the exit code at 0, and deep recursion often runs in a thread.
        text = with_users_names(stderr.decode(errors="replace"), program)
        (failure, detail), line = _out_of_memory(text, program, limits), source_line(text, program)
        if program.trusted and not failure:
            failure, detail = Verdict.RE, "crashed in a thread"
    return replace(run, failure=failure, stderr=stderr, detail=detail, source_line=line)


def stderr_limit(limits: Limits) -> int:
    return max(STDERR_BYTES, limits.output_bytes)


def with_users_names(text: str, program: Program) -> str:
    """Compilers and tracebacks name our copy of the source, which has the same line numbers."""
    if program.language.name == "cargo":  # It is told the user's paths.
        return text
    if program.source.is_dir():
        return text.replace(str(program.folder), str(program.source))
    folder = re.escape(str(program.folder))
    copy = rf"(?:{folder}[/\\]|\./|(?<![\w/\\])){re.escape(program.copy.name)}"
    return re.sub(copy, lambda _: str(program.source), text)


def broken_limit(
    limits: Limits,
    exit_code: int,
    seconds: float,
    megabytes: float,
    stdout_size: int,
    stderr_size: int,
    stopped_for: Verdict | None,
) -> tuple[Verdict | None, str]:
    if stdout_size > limits.output_bytes:
        return Verdict.OLE, f"printed more than {_size(limits.output_bytes)}"
    if stderr_size > stderr_limit(limits):
        return Verdict.OLE, f"printed more than {_size(stderr_limit(limits))} on standard error"
    if exit_code == -SIGXFSZ:
        return Verdict.OLE, f"wrote a file of more than {_size(stderr_limit(limits))}"
    if stopped_for == Verdict.RE:
        caps = f"{MOST_PROCESSES} processes or {_size(SCRATCH_BYTES)} of files"
        return Verdict.RE, f"had more than {caps} in the sandbox"
    margin = MEMORY_MARGIN if exit_code == -signal.SIGSEGV else 0
    if megabytes > limits.megabytes + margin or stopped_for == Verdict.MLE:
        return Verdict.MLE, f"used more than {limits.megabytes} MB"
    if seconds > limits.seconds or exit_code == -SIGXCPU:
        return Verdict.TLE, f"ran for more than {limits.seconds:g} s"
    if stopped_for:
        return stopped_for, f"did not finish in {limits.seconds:g} s"
    return None, ""


def _out_of_memory(stderr: str, program: Program, limits: Limits) -> tuple[Verdict | None, str]:
    for sign in program.language.out_of_memory:
        if sign in stderr:
            return Verdict.MLE, f"asked for more than {limits.megabytes} MB ({sign})"
    return None, ""


def _crash(run: Outcome, stderr: str, limits: Limits) -> str:
    detail = f"exit code {run.exit_code}"
    if run.exit_code < 0:
        detail = signal.strsignal(-run.exit_code) or f"signal {-run.exit_code}"
        if -run.exit_code in set(signal.Signals):
            detail = f"{signal.Signals(-run.exit_code).name} ({detail})"
    if run.exit_code == -signal.SIGSEGV and run.megabytes > 0.9 * limits.megabytes:
        detail += ", probably a stack overflow"
    if exceptions := _EXCEPTION.findall(stderr):
        detail += ": " + "".join(exceptions[-1])[:200]
    return detail


def _finding(stderr: str) -> tuple[Verdict | None, str]:
    found = _FINDING.search(stderr)
    if not found or _EXHAUSTION.search(stderr):
        return None, "the sanitized build did not finish, which proves nothing"
    # Addresses differ from run to run.
    return Verdict.RE, re.sub(r" (on (unknown )?address|at pc) .*", "", found[0])[:300]


def source_line(stderr: str, program: Program) -> int | None:
    """The innermost frame in the user's file. Python prints it last, and the others first."""
    names = f"{re.escape(str(program.source))}|{re.escape(str(program.files[0]))}"
    lines = re.findall(rf'(?:{names})(?:", line |:)(\d+)', stderr)
    return int(lines[-1 if program.language.syntax == "python" else 0]) if lines else None


def _size(count: int) -> str:
    return f"{count / MEGABYTE:g} MB" if count >= MEGABYTE else f"{count} bytes"
