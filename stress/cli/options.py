"""Shows typer the API's options as flags."""

import functools
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from stress.api.options import Flag, ProblemOptions, SearchOptions, checked, flag_name
from stress.errors import FoundCode, StressError

#: `--help` lists these first, as most people need no others.
LEADING = ("ref", "gen", "statement", "samples", "time")


def is_short_form() -> bool:
    """Whether the command is `stress SOLUTION`. Any other word may be a mistyped command."""
    from stress.cli.app import COMMANDS

    words = sys.argv[1:]
    if not words or words[0] in COMMANDS:
        return False
    if words[0].startswith("-"):
        return len(words) > 1 and not words[0].endswith("-completion")
    return Path(words[0]).exists() or bool(Path(words[0]).suffix)


def leading_help() -> str:
    kinds = ProblemOptions.__annotations__ | SearchOptions.__annotations__
    flags = {name: get_args(kinds[name])[1] for name in LEADING}
    return "\n".join(f"{f'--{name} {flag.metavar}':18}{flag.help}" for name, flag in flags.items())


def _complete(incomplete: str) -> list[str]:
    from importlib.metadata import entry_points

    from stress.load import PROBLEMS_GROUP

    folder, _, start = incomplete.rpartition("/")
    files = Path(folder or ".").glob("[!.]*")
    paths = [f"{path}/" if path.is_dir() else str(path) for path in files]
    names = entry_points(group=PROBLEMS_GROUP).names if start == incomplete else ()
    return sorted(word for word in (*names, *paths) if word.startswith(incomplete))


def words(metavar: str, instead: str = "") -> Any:
    return typer.Argument(
        metavar=metavar,
        show_default=False,
        autocompletion=_complete,
        help=f"PROBLEM is a built-in name, a problem file or a package. {instead}",
    )


_INSTEAD = "Without it, the options and the files near the solution take its place."
Words = Annotated[list[str] | None, words("[PROBLEM] SOLUTION", _INSTEAD)]


@dataclass(frozen=True)
class AskOptions:
    """Only a command line can ask a model, so the API has no such keywords."""

    ask: Annotated[
        str | None, Flag("Your own model's command, which writes the problem file.", "COMMAND")
    ] = None
    ask_time: Annotated[
        float, Flag("How long to wait for a reply: 300 by default.", "SECONDS", (1, 1e9))
    ] = 300

    def __post_init__(self) -> None:
        if self.ask is not None and not self.ask.strip():
            raise StressError("--ask needs a command, such as llm")


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """The fields of each dataclass parameter become flags, and are gathered again for the call."""
    declared = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {p.name: p.annotation for p in declared if is_dataclass(p.annotation)}
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}
    flat = [
        parameter
        for each in declared
        for parameter in (members[each.name].values() if each.name in groups else [each])
    ]

    @functools.wraps(command)
    def wrapper(**values: Any) -> None:
        if values.get("statement") == Path("-") and sys.stdin.isatty():
            end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
            print(f"Paste the statement, then press {end} on an empty line.", file=sys.stderr)
        for each in flat:
            if _flag_of(each) and values[each.name] is not None:
                values[each.name] = checked(each.name, each.annotation, values[each.name])
        flags = dict(values)
        for name, group in groups.items():
            values[name] = group(**{member: values.pop(member) for member in members[name]})
        try:
            command(**values)
        except FoundCode as found:
            from stress.api.enclosing import enclosed
            from stress.cli.app import exit_code_of
            from stress.run import treat_stop_signals_as_ctrl_c

            treat_stop_signals_as_ctrl_c()
            flags.pop("ask", None)  # The confined command must not read its files.
            words = sys.argv[1:]
            # Standard input has been read, and what it held is now in a file.
            if flags.get("statement") and {"-", "--statement=-"} & set(words):
                words += ["--statement", str(flags["statement"])]
            again = functools.partial(exit_code_of, words)
            raise typer.Exit(int(enclosed(again, found, flags, in_terminal=True))) from None

    rank = {name: place for place, name in enumerate(LEADING)}
    shown = sorted(map(_for_typer, flat), key=lambda each: rank.get(each.name, len(rank)))
    wrapper.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return wrapper


def _flag_of(parameter: inspect.Parameter) -> Flag | None:
    return next((each for each in get_args(parameter.annotation) if isinstance(each, Flag)), None)


def _for_typer(parameter: inspect.Parameter) -> inspect.Parameter:
    annotation = parameter.annotation
    if flag := _flag_of(parameter):
        names = filter(None, (flag_name(parameter.name), flag.short))
        option = typer.Option(*names, help=flag.help, metavar=flag.metavar, show_default=False)
        annotation = Annotated[get_args(annotation)[0], option]
    return parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY, annotation=annotation)
