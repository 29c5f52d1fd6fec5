"""The plain listings of `list`, `validate` and `doctor`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from stress.explain.terminal.console import Line, print_lines, report_console
from stress.explain.text import one_line, printable, short_path
from stress.generate import axes
from stress.problem import Problem
from stress.run import Tool


@dataclass(frozen=True)
class Listing:
    lines: list[Line]
    #: The same, for `--json`.
    facts: Mapping[str, object]

    def show(self) -> None:
        print_lines(report_console(), self.lines)


def all_problems(problems: Sequence[tuple[Problem, list[str]]]) -> Listing:
    rows = [(p.name, p.title, _limits(p), ", ".join(aliases)) for p, aliases in problems]
    facts = [{**_facts(problem), "aliases": aliases} for problem, aliases in problems]
    return Listing(_table([("problem", "title", "limits", "aliases"), *rows]), {"problems": facts})


def one_problem(problem: Problem) -> Listing:
    families = (
        {axis: list(each) for axis, each in axes(problem.input).items()} if problem.input else {}
    )
    solutions = {str(path): "AC" for path in problem.solvers}
    solutions |= {str(path): str(verdict) for path, verdict in problem.wrong.items()}
    lines: list[Line] = [
        [(one_line(problem.title or problem.name), "bold"), (f": {_limits(problem)}", "")]
    ]
    if families:
        rows = [(axis, " ".join(options)) for axis, options in families.items()]
        lines += [[], *_table([("axis", "families (join several with +)"), *rows])]
    if solutions:
        rows = [(verdict, short_path(Path(path))) for path, verdict in solutions.items()]
        lines += [[], *_table([("verdict", "solution"), *rows])]
    return Listing(lines, {**_facts(problem), "families": families, "solutions": solutions})


def validity(complaints: Mapping[Path, str | None]) -> Listing:
    lines: list[Line] = [
        [(f"{one_line(str(path))}: ", ""), (one_line(why), "red") if why else ("valid", "green")]
        for path, why in complaints.items()
    ]
    files = [
        {"file": str(path), "valid": not why, "error": why} for path, why in complaints.items()
    ]
    return Listing(lines, {"files": files})


def machine(
    tools: Sequence[Tool], settings: Sequence[Path], mechanism: str, shortcoming: str
) -> Listing:
    results = {"": "", "ok": "ok"}
    rows = [
        (
            tool.purpose,
            tool.version or "?",
            f"{results.get(tool.trial, 'FAILS')} {'warm' if tool.is_warm else ''}".strip(),
            tool.path,
        )
        if tool.path
        else (tool.purpose, "missing", "", tool.install or f"install {tool.command}")
        for tool in tools
    ]
    notes = [
        *(f"{tool.purpose} fails: {tool.trial}" for tool in tools if tool.trial not in results),
        f"Sandbox: {shortcoming or f'every program is confined, by {mechanism}'}.",
        *([f"Settings: {file}" for file in settings] or ["No stress.toml is in effect."]),
        *(
            f"  {tool.purpose}.{key} = {json.dumps(value, ensure_ascii=False)}"
            for tool in tools
            for key, value in tool.settings.items()
        ),
    ]
    lines = [*_table([("for", "version", "runs", "program"), *rows]), []]
    lines += ([(printable(line), "")] for note in notes for line in note.splitlines())
    facts = {
        "tools": list(map(asdict, tools)),
        "settings": list(map(str, settings)),
        "sandbox": {"mechanism": mechanism, "shortcoming": shortcoming},
    }
    return Listing(lines, facts)


def _facts(problem: Problem) -> dict[str, object]:
    return {key: getattr(problem, key) for key in ("name", "title", "time_limit", "memory_limit")}


def _limits(problem: Problem) -> str:
    return f"{problem.time_limit:g} s, {problem.memory_limit} MB"


def _table(rows: Sequence[Sequence[str]]) -> list[Line]:
    """The first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    padded = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return [[(one_line(text), "" if number else "dim")] for number, text in enumerate(padded)]
