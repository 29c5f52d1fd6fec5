"""The commands about problems and their inputs: list, gen, validate and new."""

import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument

from stress.api.options import (
    Flag,
    Json,
    LanguageSettings,
    NoSandbox,
    ProblemOptions,
    RunOptions,
    Samples,
    Sandbox,
    SearchOptions,
    Seed,
    SizeWord,
    StatementFile,
)
from stress.cli.options import AskOptions, words
from stress.errors import StressError
from stress.shell import join_command

if TYPE_CHECKING:
    from stress.assignment import Assignment

TEMPLATE = Path(__file__).with_name("new_problem.py.txt")


def list_problems(
    *,
    problem: Annotated[str | None, words("[PROBLEM]")] = None,
    no_sandbox: NoSandbox = False,
    json: Json = False,
) -> None:
    """List the built-in problems, or the families of one.

    Example: stress list

    Example: stress list fire
    """
    from stress.api.commands import Call
    from stress.cli.presenting import print_json
    from stress.explain.terminal import catalogue
    from stress.load import installed

    if problem is None:
        listing = catalogue.all_problems(installed.catalogue())
    else:
        assignment, _ = Call([problem], run=RunOptions(no_sandbox=no_sandbox)).resolved()
        listing = catalogue.one_problem(assignment.problem)
    if json:
        print_json(listing.facts)
    else:
        listing.show()


def gen(
    *,
    names: Annotated[list[str] | None, words("PROBLEM")] = None,
    family: Annotated[
        str, Flag("The shape of the input, as `stress list PROBLEM` names it.", "F")
    ] = "",
    size: SizeWord = None,
    seed: Seed = None,
    count: Annotated[int, Flag("How many inputs.", "N", (1, float("inf")))] = 1,
    out: Annotated[Path | None, Flag("Write 1.in, 1.ans, ... here.", "DIR")] = None,
    force: Annotated[bool, Flag("Overwrite files in --out.")] = False,
    problem: ProblemOptions,
    sandbox: Sandbox = False,
    no_sandbox: NoSandbox = False,
    set: LanguageSettings = None,
    json: Json = False,
) -> None:
    """Print one legal input, or write many with their answers.

    Example: stress gen fire --family serpentine --size max

    Example: stress gen fire --count 20 --out cases
    """
    from stress.api.files_read import named_inputs
    from stress.cli.presenting import in_terminal, print_json
    from stress.generate import Recipe
    from stress.search import write_cases

    if count > 1 and out is None:
        raise StressError("--count needs --out DIR")
    run = RunOptions(sandbox=sandbox, no_sandbox=no_sandbox, set=set, json=json)
    with in_terminal(names, problem, run) as call, ExitStack() as stack:
        assignment, extra = call.resolved()
        if extra:
            raise StressError(f"gen takes one problem, so leave out {extra[0]}")
        context = stack.enter_context(call.opened(_untimed(assignment), SearchOptions(seed)))
        recipe = Recipe.parse(context.settings.seed, size or "small", family)
        if out is None:
            text = context.source.make([recipe])[0].text
        else:
            recipes = [replace(recipe, seed=recipe.seed + number) for number in range(count)]
            files = write_cases(context, recipes, out, force, named_inputs(assignment))
    print(f"seed {recipe.seed}" + (f": wrote {count} to {out}" if out else ""), file=sys.stderr)
    if json:
        made = {"files": list(map(str, files))} if out else {"input": text.decode(errors="replace")}
        print_json({"seed": recipe.seed, **made})
    elif out is None:
        sys.stdout.buffer.write(text)


def validate(
    *,
    names: Annotated[list[str] | None, words("PROBLEM FILE...")] = None,
    problem: ProblemOptions,
    sandbox: Sandbox = False,
    no_sandbox: NoSandbox = False,
    set: LanguageSettings = None,
    json: Json = False,
) -> None:
    """Check input files strictly, as a judge does.

    Example: stress validate fire 1.in 2.in
    """
    from stress.cli.presenting import in_terminal, print_json
    from stress.explain.terminal import catalogue
    from stress.save import read_cases

    run = RunOptions(sandbox=sandbox, no_sandbox=no_sandbox, set=set, json=json)
    with in_terminal(names, problem, run) as call, ExitStack() as stack:
        assignment, paths = call.resolved()
        if not paths:
            raise StressError("name the files to validate")
        files = [file for path in paths for file in read_cases(path)]
        context = stack.enter_context(call.opened(_untimed(assignment), SearchOptions()))
        if not context.source.can_validate:
            raise StressError("nothing says which inputs are legal: add --validator")
        complaints = {file.path: context.source.complaint(file.read_input()) for file in files}
    listing = catalogue.validity(complaints)
    listing.show()
    if json:
        print_json(listing.facts)
    raise typer.Exit(int(any(complaints.values())))


def new(
    *,
    name: Annotated[str, Argument(help="The file is NAME.py.", metavar="NAME")],
    statement: StatementFile = None,
    samples: Samples = None,
    ref: Annotated[Path | None, Flag("A program whose answers are right.", "FILE")] = None,
    asking: AskOptions,
    request: Annotated[bool, Flag("Print a request for the file, to paste into a chat.")] = False,
    reply: Annotated[Path | None, Flag("The chat's reply, to check and save.", "FILE")] = None,
    no_sandbox: NoSandbox = False,
    set: LanguageSettings = None,
    json: Json = False,
) -> None:
    """Write a problem file: a draft from a statement or samples, or else an example to edit.

    Example: stress new my-problem --statement problem.html --ref accepted.cpp

    Example: stress new my-problem --statement problem.html --ask llm

    Example: stress new my-problem
    """
    from stress.cli.presenting import print_json

    path = Path(name.removesuffix(".py") + ".py")
    facts: dict[str, object] = {"file": str(path)}
    if asking.ask or request or reply:
        from stress.cli.model import new_from_model

        problem = ProblemOptions(ref=[ref] if ref else None, statement=statement, samples=samples)
        run = RunOptions(no_sandbox=no_sandbox, set=set, json=json)
        new_from_model(path, problem, asking, request, reply, run)
        return
    if statement or samples:
        from stress.explain.terminal.drafts import draft_facts, draft_lines
        from stress.load import drafted_file, load_draft

        draft = load_draft(statement, samples)
        text, lines = drafted_file(draft, path, ref, samples).encode(), draft_lines(draft)
        facts.update(draft_facts(draft))
    elif ref:
        raise StressError("--ref goes with --statement or --samples: the example has its own")
    else:
        text, lines = TEMPLATE.read_bytes(), []
    try:
        with path.open("xb") as file:
            file.write(text)
    except FileExistsError:
        raise StressError(f"{path} already exists, and was left alone") from None
    command = join_command(["stress", "fuzz", str(path), "sol.cpp"])
    if statement or samples:
        lines.append(
            f"Wrote {path}. Check it, then run: {command}{'' if ref else ' --ref accepted.cpp'}"
        )
    else:
        lines.append(f"Wrote {path}. Edit it, then run: {command}")
    print("\n".join(lines), file=sys.stderr if json else sys.stdout)
    if json:
        print_json(facts)


def _untimed(assignment: "Assignment") -> "Assignment":
    """No solution is judged, so a package's submissions need not be timed for a limit."""
    return replace(assignment, limits=replace(assignment.limits, time_is_final=True))
