"""Saves a finding, and gives it the commands that reproduce it."""

from dataclasses import replace

from stress.save import Metadata
from stress.search.contestant import Contestant
from stress.search.results import Finding
from stress.search.session import Session


def keep(session: Session, contestant: Contestant, finding: Finding) -> Finding:
    """A disk that refuses the case never costs the user the counterexample."""
    path = finding.path
    if path is None:
        expected = finding.judgement.expected
        metadata = Metadata(
            contestant.path.name,
            finding.judgement.verdict,
            session.settings.seed,
            finding.origin,
            finding.judgement.sanitized,
            session.bench.answers.fingerprint,
            session.bench.generator_fingerprint,
        )
        try:
            path = session.store.save(finding.input, expected.text if expected else None, metadata)
        except OSError as error:
            session.notice(f"The case was not saved in {session.store.folder}: {error.strerror}.")
    replay = session.command("replay", contestant.path, "--cases", path) if path else ""
    return replace(finding, path=path, replay_command=replay, gen_command=_gen(session, finding))


def _gen(session: Session, finding: Finding) -> str:
    recipe = finding.recipe
    if recipe is None or session.assignment.generator is not None:
        return ""
    family = ("--family", recipe.family) if recipe.family else ()
    flags = ("--seed", recipe.seed, "--size", recipe.size, *family)
    return session.command("gen", *flags, judging=False)
