"""Saves a finding, and gives it the commands that reproduce it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from stress.errors import StressError
from stress.inputs import Legality, version_of
from stress.save import Metadata, read_metadata
from stress.search.contestant import Contestant
from stress.search.context import Context
from stress.search.files.store_folder import is_foreign, owner_mark
from stress.search.grounds import checker_name
from stress.search.results import Finding


def keep(context: Context, contestant: Contestant, finding: Finding) -> Finding:
    """Save the counterexample. If the disk refuses it, it is still reported."""
    path = finding.path
    try:
        if path is None:
            expected = finding.judgement.expected
            metadata = _metadata(context, contestant, finding)
            path = context.store.save(finding.input, expected.text if expected else None, metadata)
        _bring_up_to_date(context, contestant, finding, path)
    except OSError as error:
        context.progress.notice(
            f"The case was not saved in {context.store.folder}: {error.strerror}."
        )
    replay = context.assignment.command("replay", contestant.path, "--cases", path) if path else ""
    return replace(finding, path=path, replay_command=replay, gen_command=_gen(context, finding))


def _metadata(context: Context, contestant: Contestant, finding: Finding) -> Metadata:
    generator = version_of(context.source.generator)
    return Metadata(
        contestant.path.name,
        finding.judgement.verdict,
        context.settings.seed,
        finding.origin,
        finding.judgement.sanitized,
        context.judge.fingerprint,
        generator.digest if generator else "",
        generator.files if generator else "",
        generator.arguments if generator else None,
        finding.generator_seed if generator else None,
        finding.is_fully_shrunk,
        owner_mark(context.settings.store, context.assignment),
        (finding.legality is Legality.DRAFTED and finding.grounds.doubts_input)
        or finding.grounds.is_models_output,
        checker_name(context),
    )


def _bring_up_to_date(
    context: Context, contestant: Contestant, finding: Finding, path: Path
) -> None:
    """A case that was found again is now known to be legal, and perhaps to be minimal."""
    with suppress(StressError):  # Damaged files are left alone.
        old = read_metadata(path) if path.parent == context.store.folder else None
        if old and is_foreign(context.source, old) and finding.path is None:
            expected = finding.judgement.expected
            new = _metadata(context, contestant, finding)
            if expected is None:  # The old answer stays, so its author must stay on record.
                new = replace(new, reference=old.reference, checker=old.checker)
            context.store.describe(path, expected.text if expected else None, new)
        elif (
            old
            and finding.is_fully_shrunk
            and not old.shrunk
            and old.solution == contestant.path.name
        ):
            context.store.describe(path, None, replace(old, shrunk=True))


def _gen(context: Context, finding: Finding) -> str:
    recipe = finding.recipe
    if recipe is None or not context.source.has_sizes:
        return ""
    family = ("--family", recipe.family) if recipe.family else ()
    flags = ("--seed", recipe.seed, "--size", recipe.size, *family)
    return context.assignment.command("gen", *flags) if context.assignment.can_rebuild else ""
