"""--ask, --request and --reply: a problem file from the user's own model."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from stress import ask
from stress.api.options import ProblemOptions, RunOptions
from stress.cli.options import AskOptions
from stress.cli.presenting import in_terminal, print_json
from stress.errors import FoundCode, StressError
from stress.load import Amendments, is_model_written, split_words
from stress.run import load_toolchain, must_enclose
from stress.save import read_limited
from stress.shell import join_command


def new_from_model(
    path: Path,
    problem: ProblemOptions,
    asking: AskOptions,
    request: bool,
    reply: Path | None,
    run: RunOptions,
) -> None:
    if not problem.statement or sum(map(bool, (asking.ask, request, reply))) > 1:
        raise StressError("give --statement, and one of --ask, --request and --reply")
    if request:
        facts = {"request": (message := ask.request(_task(problem)).rstrip())}
    else:
        _write(path, problem, asking, reply, run)
        words = ["stress", "fuzz", str(path), "sol.cpp"]
        words += ["--ref", str(problem.ref[0])] if problem.ref else []
        facts = {"file": str(path)}
        message = f"Wrote {path}, which passed its checks. Run: {join_command(words)}"
    print(message, file=sys.stderr if run.json else sys.stdout)
    if run.json:
        print_json(facts)


def _task(problem: ProblemOptions) -> ask.Task:
    assert problem.statement
    return ask.load_task(problem.statement, problem.samples, next(iter(problem.ref or ()), None))


def _write(
    path: Path, problem: ProblemOptions, asking: AskOptions, reply: Path | None, run: RunOptions
) -> None:
    """The reply comes from its file, or else from the command."""
    assert problem.statement
    if path.exists():
        raise StressError(f"{path} already exists, and was left alone")
    if not path.parent.is_dir():
        raise StressError(f"{path.parent}: no such folder")
    toolchain = load_toolchain(Path.cwd(), run.set or (), run.sandbox_wish)
    with in_terminal((), problem, run) as call:
        checks = ask.Checks(_task(problem), path, toolchain, run.sandbox_wish)
        if reply:
            call.progress.status(f"checking {reply}")
            text, origin = _text_of(reply), reply.name
            if complaint := checks.complaint([text]):
                raise StressError(
                    f"{reply} was refused. Paste this into the chat:\n\n"
                    + ask.to_send_back(complaint)
                )
        else:
            assert asking.ask
            text = ask.Model(asking.ask, asking.ask_time, checks, call.progress).accepted_reply()
            # The rest of the command may hold a key.
            origin = next((word for word in asking.ask.split() if "=" not in word), "--ask")
    with path.open("xb") as file:
        file.write(ask.file_text(text, origin, problem.statement, checks).encode())


def with_asked_problem(
    words: Sequence[str], problem: ProblemOptions, asking: AskOptions, run: RunOptions
) -> list[str]:
    """Put the model's problem file before the solutions. It is asked for only once."""
    named, solutions = split_words(words, Amendments(**asdict(problem)))
    if named or not solutions or not problem.statement:
        raise StressError("--ask takes a solution and --statement, in place of a problem")
    for missing in (path for path in solutions if not path.exists()):
        raise StressError(f"{missing}: no such file")
    first = solutions[0]
    if not (path := ask.saved_for(problem.statement, first.parent)):
        path = first.with_name(first.stem + ask.SAVED_SUFFIX)
        if path.exists():
            raise StressError(f"{path} was not written for this statement: move or delete it")
        _write(path, problem, asking, None, run)
        with in_terminal((), problem, run) as call:
            call.progress.notice(f"The model's problem file passed its checks, and is in {path}.")
    # Even with its first line deleted, it was found and not named.
    if not is_model_written(path) and must_enclose(run.sandbox_wish):
        raise FoundCode(path)
    return [str(path), *words]


def _text_of(reply: Path) -> str:
    try:
        return read_limited(reply, ask.MAX_REPLY_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise StressError(f"{reply} is not UTF-8 text: save it as that") from None
