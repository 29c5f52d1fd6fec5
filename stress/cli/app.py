"""The `stress` command, and the one place where an error becomes a message and an exit code."""

import gc
import json
import sys
import traceback
from collections.abc import Callable

import typer

from stress.cli import judging, machine, problems, streams
from stress.cli.options import is_short_form, leading_help, with_flags
from stress.errors import StressError
from stress.garbage import collect_garbage_rarely

NOTHING_JUDGED = 2

COMMANDS: dict[str, Callable[..., None]] = {
    "fuzz": judging.fuzz,
    "shrink": judging.shrink,
    "replay": judging.replay,
    "hunt": judging.hunt,
    "export": judging.export,
    "score": judging.score,
    "list": problems.list_problems,
    "new": problems.new,
    "gen": problems.gen,
    "validate": problems.validate,
    "listen": machine.listen,
    "doctor": machine.doctor,
}

app = typer.Typer(
    help="Find the smallest input that breaks a solution, and build judge data that catches it."
    "\n\n`stress SOLUTION` runs fuzz, with the generator, brute force, statement or samples that "
    f"it finds near the solution.\n\n\b\nThe options that most people need:\n{leading_help()}"
    "\n\nExample: stress sol.cpp",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command in COMMANDS.items():
    app.command(name)(with_flags(command))


def main() -> None:
    code = exit_code_of(sys.argv[1:])
    gc.freeze()  # Python would otherwise look through all of its modules for garbage as it ends.
    sys.exit(code)


def exit_code_of(words: list[str]) -> int:
    sys.argv[1:] = words
    collect_garbage_rarely()
    streams.survive_closed_streams()
    if is_short_form():
        words = ["fuzz", *words]
    try:
        code = app(words or ["--help"], prog_name="stress", standalone_mode=False)
    except typer.TyperException as error:
        message = getattr(error, "format_message", error.__str__)()
        code = _refuse(StressError(f"{message} (--help lists the options)"))
    except StressError as error:
        code = _refuse(error)
    except OSError as error:
        code = _refuse(StressError.of(error))
    except Exception as error:
        # Python's own exit code, 1, would read as a verdict.
        traceback.print_exc()
        code = _refuse(StressError(f"a fault in stress itself, shown above: {error!r}"))
    return code or 0


def _refuse(error: StressError) -> int:
    from stress.explain.terminal import show_error

    show_error(error)
    if "--json" in sys.argv:
        print(json.dumps({"error": str(error)}))
    return NOTHING_JUDGED
