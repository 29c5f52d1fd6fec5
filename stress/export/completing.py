"""`export --format package`: a copy of a package, with the tests that it lacks."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from stress.errors import StressError
from stress.export.choose.agreement import check_solvers
from stress.export.choose.mutation import mutation_report, surviving_mutants
from stress.export.measure.entrants import with_role
from stress.export.measure.standings import suite_report
from stress.export.report import Role, SuiteReport
from stress.export.scoring import Scored, scored
from stress.export.tests import Test
from stress.export.write.destination import check_destination, write_copy
from stress.load import Group, NewTest, Package, additions
from stress.run import Example, Validator
from stress.search import Context

FORMAT = "package"


def complete(
    context: Context, solutions: Sequence[Path], out: Path, most: int, force: bool
) -> SuiteReport:
    started, package = time.monotonic(), _checked_package(context, out, force)
    assert package.tests is not None
    found = scored(context, solutions, package.tests, most)
    new = dict(_placed(context, package, found))
    measure, trusted = found.measure, [*found.trusted, *new]
    measure.run(trusted)
    check_solvers(context, measure.matrix, with_role(measure.entrants, Role.CORRECT), list(new))
    alive = surviving_mutants(context, found.alive, list(new)) if new else found.alive
    added = additions(package, list(new.values()))
    count = f"{len(new)} of these tests {'is' if len(new) == 1 else 'are'} new."
    for notice in (count if new else "No missing test was found.", *added.notices):
        context.progress.notice(notice)
    context.progress.status(f"writing {out}")
    write_copy(out, package.folder, added.files, force, leaving=context.settings.store)
    tests = [*found.tests, *(replace(case, purpose=test.purpose) for case, test in new.items())]
    names = [*(test.origin for test in found.tests), *added.names]
    return replace(
        suite_report("export", context, measure, tests, names, out, started),
        format=FORMAT,
        mutation=mutation_report(found.mutants, alive, trusted) if found.mutants else None,
        disputed=found.disputed,
    )


def _checked_package(context: Context, out: Path, force: bool) -> Package:
    package = context.assignment
    if not isinstance(package, Package):
        raise StressError(
            f"--format {FORMAT} needs a package, and {package.problem.name} is not one"
        )
    if not package.groups:
        raise StressError(f"--format {FORMAT} adds tests only to an ICPC or a Polygon package")
    if Path(os.path.realpath(out)).is_relative_to(package.folder):
        raise StressError(f"--out {out} is inside the package, which is never changed")
    check_destination(out, force)
    if not context.source.makes_inputs:
        context.source.make(())  # It says what is missing.
    return package


def _placed(context: Context, package: Package, found: Scored) -> Iterator[tuple[Test, NewTest]]:
    """The last group is commonly the one with no bounds of its own."""
    for case, fails in found.missing.items():
        purpose = f"fails {', '.join(fails[:3])}{' and others' if fails[3:] else ''}"
        groups = (each for each in package.groups[::-1] if _admits(context, each, case.input))
        if group := next(groups, None):
            yield case, NewTest(case.input, case.answer, group, purpose)
        else:
            context.progress.notice(f"A test that {purpose} was left out: no group admits it.")


def _admits(context: Context, group: Group, text: bytes) -> bool:
    usable = {each.source for each in context.assignment.validators}
    checks = (
        (context.judge.programs.trusted(c.source, "validator", [Example(text, c.arguments)]), c)
        for c in group.validators
        if c.source in usable
    )
    with closing(Validator(checks)) as validator:
        return validator.complaint(text) is None
