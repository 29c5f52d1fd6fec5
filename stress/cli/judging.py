"""The commands that judge solutions, or tests."""

from typing import Annotated, Any

from stress.api.options import (
    ExportOptions,
    Flag,
    FuzzOptions,
    ProblemOptions,
    ReplayOptions,
    RunOptions,
    ScoreOptions,
    SearchOptions,
    ShrinkOptions,
)
from stress.cli.options import AskOptions, Words


def fuzz(
    *,
    words: Words = None,
    problem: ProblemOptions,
    own: FuzzOptions,
    run: RunOptions,
    asking: AskOptions,
    watch: Annotated[bool, Flag("Start again whenever a file is saved.")] = False,
) -> None:
    """Find the smallest input that breaks a solution, and save it.

    Example: stress fuzz sol.cpp

    Example: stress fuzz sol.cpp --ref accepted.cpp --statement problem.html

    Example: stress fuzz fire sol.cpp
    """
    if asking.ask:
        from stress.cli.model import with_asked_problem

        words = with_asked_problem(words or [], problem, asking, run)
    if watch:
        from stress.cli.watch import fuzz_on_each_save

        fuzz_on_each_save(words or [], problem, own, run)
    _carry_out("fuzz", words, problem, run, own)


def shrink(
    *, words: Words = None, own: ShrinkOptions, problem: ProblemOptions, run: RunOptions
) -> None:
    """Shrink your own failing input, and save the result.

    Example: stress shrink fire sol.cpp --input big.in
    """
    _carry_out("shrink", words, problem, run, own)


def replay(
    *, words: Words = None, own: ReplayOptions, problem: ProblemOptions, run: RunOptions
) -> None:
    """Run solutions on the saved cases, or on any others.

    Example: stress replay fire sol.cpp --cases tests.zip
    """
    _carry_out("replay", words, problem, run, own)


def hunt(
    *, words: Words = None, problem: ProblemOptions, own: SearchOptions, run: RunOptions
) -> None:
    """Find the inputs that take the most time and memory.

    Example: stress hunt baek-chaewon sol.java --time 60
    """
    _carry_out("hunt", words, problem, run, own)


def export(
    *, words: Words = None, own: ExportOptions, problem: ProblemOptions, run: RunOptions
) -> None:
    """Write a small suite that fails every wrong solution, and report what it catches.

    Example: stress export fire --out tests

    Example: stress export fire wrong.cpp --format kattis --out fire.zip
    """
    _carry_out("export", words, problem, run, own)


def score(
    *, words: Words = None, own: ScoreOptions, problem: ProblemOptions, run: RunOptions
) -> None:
    """Report what existing tests catch, and offer the cases that they lack.

    Example: stress score fire --cases tests.zip
    """
    _carry_out("score", words, problem, run, own)


def _carry_out(*arguments: Any) -> None:
    """The engine is imported only now, so that `--help` is quick."""
    from stress.cli.presenting import carry_out

    carry_out(*arguments)
