"""`stress SOLUTION`: complete a command from what is remembered and what lies near the solution.

An option that is given comes first, then one that is remembered, then a file that is found.
A command that names a problem, or both its inputs and its judge, is taken as it stands.
"""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from stress.compare import parse_checker
from stress.errors import StressError
from stress.load.drafts import load_statement
from stress.load.finding.memory import PROBLEM, forget, recall, remember
from stress.load.finding.names import Owner, Tie, only, shown, telling_words, words_of
from stress.load.finding.roles import Candidate, Neighbours, as_option, lacks_judge
from stress.load.finding.samples import own_part, samples_of
from stress.load.package.opening import is_package
from stress.load.problem_file import is_problem_file
from stress.load.received import SAMPLES, is_received
from stress.load.resolving import Amendments, is_known_name
from stress.run import Toolchain
from stress.shell import join_command

__all__ = ["EVERY_ROLE", "Found", "editors_tests", "find", "forget", "own_tests"]

#: By option, what a message calls it.
_ROLES = {
    "gen": "generator",
    "ref": "reference",
    "validator": "validator",
    "checker": "checker",
    "interactor": "interactor",
    "statement": "statement",
    "samples": "samples",
}
EVERY_ROLE = frozenset((*_ROLES, PROBLEM, "number"))
#: Their numbers are not those of the problems that we know by number.
_OTHER_JUDGES = re.compile(
    r"cf|codeforces|atcoder|a[brg]c|cses|leetcode|luogu|uva|hdu|poj|timus|yukicoder|contests?|gym"
)


@dataclass(frozen=True)
class Found:
    problem: str | None = None
    #: The options that were not given, by name.
    options: dict[str, Any] = field(default_factory=dict)
    #: The line that says what was chosen.
    line: str = ""
    #: Another problem's solution, which may be the one that the chosen files are for.
    rival: Path | None = None
    #: A chosen file that would run inside `stress`, so that the command must be confined.
    code: Path | None = None
    replay_command: str = ""


#: A confined command cannot look around, so it is told what the one outside has found.
handed_down: Found | None = None


def find(
    problem: str | None,
    solutions: Sequence[Path],
    given: Amendments,
    roles: Collection[str],
    needs_inputs: bool,
    toolchain: Toolchain,
) -> Found:
    """Only `roles` are looked for. What is given is remembered for each solution."""
    if handed_down:
        return handed_down
    has_inputs = given.gen or given.validator or given.statement or given.samples
    is_whole = bool(problem or (_has_judge(vars(given)) and (has_inputs or not needs_inputs)))
    for solution in filter(Path.exists, solutions):
        remember(solution, problem, given, replacing=bool(problem or (is_whole and has_inputs)))
    if problem or not solutions:
        return Found()
    if is_whole:
        return _lacking_samples(solutions[0], given) if "samples" in roles else Found()
    for missing in (path for path in solutions if not path.exists()):
        raise StressError(f"{missing}: no such file")
    extensions = [suffix for row in toolchain.languages for suffix in row.extensions]
    first, *others = (_find(path, solutions, given, roles, extensions) for path in solutions)
    for path, other in zip(solutions[1:], others, strict=True):
        if (other.problem, other.options) != (first.problem, first.options):
            raise StressError(
                f"different problems were found for {solutions[0]} and {path}: test each alone"
            )
    return first


def own_tests(tests: Path | None, solutions: Sequence[Path]) -> Path | None:
    """Return the solutions' part of a folder with several problems' tests, or else all of it."""
    if not tests or not tests.is_dir():
        return tests
    parts = {own_part(tests, Owner(_absolute(path))) for path in solutions}
    return (parts.pop() if len(parts) == 1 else None) or tests


def editors_tests(solution: Path, samples: str | Path | None, words: Sequence[str]) -> Path:
    """Return those that were named, also by a folder from `listen`, or else those near it."""
    received = (Path(word, SAMPLES) for word in words if is_received(Path(word)))
    if named := Path(samples) if samples else next(received, None):
        return own_tests(named, [solution]) or named
    if not (candidates := samples_of(Owner(_absolute(solution)), has_generator=False)):
        raise StressError(f"found no tests near {solution}. Name them with --samples")
    return Path(_chosen("samples", candidates))


def _lacking_samples(solution: Path, given: Amendments) -> Found:
    """A statement is often pasted without its samples, which the editor already has."""
    if given.samples or given.gen or not given.statement:
        return Found()
    candidates = samples_of(Owner(_absolute(solution)), has_generator=False)
    if len(candidates) != 1 or load_statement(given.statement, None)[1]:
        return Found()
    chosen = {"samples": _chosen("samples", candidates)}
    return Found(options=chosen, line=f"Using {_listed('found', chosen)}.")


def _find(
    solution: Path,
    solutions: Sequence[Path],
    given: Amendments,
    roles: Collection[str],
    extensions: list[str],
) -> Found:
    typed = {name: value for name, value in vars(given).items() if value is not None}
    recalled = {name: value for name, value in recall(solution).items() if name not in typed}
    known = typed | recalled
    owner = Owner(_absolute(solution))
    named = (known.get("gen"), known.get("validator"), *known.get("ref", ()))
    near = Neighbours(owner, [*solutions, *map(Path, filter(None, named))], extensions)

    problem = known.get(PROBLEM) or _problem_near(near, known, typed, roles)
    wanted = [role for role in _ROLES if role in roles and role not in known]
    if problem:
        is_bare = is_problem_file(Path(problem)) and lacks_judge(Path(problem))
        wanted = ["ref"] if is_bare and "ref" in wanted else []
    if known.get("checker") == "none":
        wanted = [role for role in wanted if role != "ref"]
    chosen: dict[str, Any] = {}
    ties: dict[str, Tie] = {}
    for role in wanted:
        if candidates := _candidates(near, role, has_generator="gen" in known | chosen):
            chosen[role], ties[role] = _chosen(role, candidates), candidates[0].tie
    if problem and PROBLEM not in recalled:
        chosen = {PROBLEM: problem} | chosen
    options = {name: value for name, value in (recalled | chosen).items() if name != PROBLEM}
    # The reference must pass the samples, so the solution's own samples vouch for it.
    is_unsure = any(ties.values()) and ties.get("samples") is not Tie.OWN
    is_shared = is_unsure and telling_words(solution.stem) and near.other_solutions
    line = "; ".join(filter(None, (_listed("found", chosen), _listed("remembered", recalled))))
    return Found(
        problem,
        options,
        line and f"Using {line}." + " Add --forget to start afresh." * bool(recalled),
        shown(near.other_solutions[0]) if is_shared else None,
        next(_code_among(problem, options), None),
    )


def _problem_near(
    near: Neighbours, known: dict[str, Any], typed: dict[str, Any], roles: Collection[str]
) -> str | None:
    """Return the package that it lies in, a problem file beside it, or the number in its name."""
    owner = near.owner
    if package := next(filter(is_package, owner.path.parents[:4]), None):
        return str(shown(package))
    if "gen" in known or "statement" in typed or PROBLEM not in roles:
        return None
    generators = near.closest("gen") if "gen" in roles else []
    if files := near.closest(PROBLEM):
        closest = min(each.tie is not Tie.OWN for each in (*files, *generators))
        rivals = [each for each in (*files, *generators) if (each.tie is not Tie.OWN) == closest]
        names = [str(shown(each.path)) for each in rivals]
        if len(rivals) > 1 and rivals[0] in files:
            commands = join_command(["stress", "fuzz", names[0], str(shown(owner.path))])
            instead = f", or add {join_command(['--gen', names[-1]])}" * (rivals[-1] in generators)
            raise StressError(
                f"{' and '.join(names)} could each make the inputs. Run {commands}{instead}"
            )
        return names[0] if rivals[0] in files else None
    is_set_up = "statement" in known or (generators and ("ref" in known or near.closest("ref")))
    return None if is_set_up or "number" not in roles else _number_of(owner)


def _number_of(owner: Owner) -> str | None:
    """`1753.cpp`, `boj1753.cpp` and `1753/main.cpp` have one, but not `1753/a.cpp` or `1753A`."""
    folders = [word for folder in owner.path.parents[:3] for word in words_of(folder.name)]
    title = owner.title
    if any(map(_OTHER_JUDGES.fullmatch, (*folders, *title))):
        return None
    names = [" ".join(title)]
    # BaekjoonHub saves `1753. TITLE/TITLE.cpp`.
    if words_of(owner.path.parent.name)[1:] == title:
        names.append(" ".join(words_of(owner.path.parent.name)))
    for name in names:
        match = re.fullmatch(r"(?:(?:boj|bj|baekjoon|b|p) ?)?(\d{4,5})(?: (?![a-z]\d?\b).*)?", name)
        if match and is_known_name(match[1]):
            return match[1]
    return None


def _candidates(near: Neighbours, role: str, has_generator: bool) -> list[Candidate]:
    if role == "samples":
        return samples_of(near.owner, has_generator)
    is_optional = role == "statement" and has_generator
    return near.closest(role, (Tie.OWN, Tie.PLAIN) if is_optional else tuple(Tie))


def _chosen(role: str, candidates: list[Candidate]) -> Any:
    words = [as_option(role, each.path) for each in candidates]
    word = only(words, _ROLES[role], f"--{role}")
    return {"ref": [Path(word)], "statement": Path(word), "samples": Path(word)}.get(role, word)


def _has_judge(options: dict[str, Any]) -> bool:
    """A checker that only compares still needs a reference."""
    checker = options["checker"] and parse_checker(options["checker"])
    is_own = checker and (checker.path or checker.kind == "none")
    return bool(options["ref"] or options["interactor"] or is_own)


def _code_among(problem: str | None, options: dict[str, Any]) -> Iterator[Path]:
    if problem and is_problem_file(Path(problem)):
        yield Path(problem)
    for word in filter(None, map(options.get, ("checker", "interactor"))):
        if (spec := parse_checker(word)).kind == "function" and spec.path:
            yield spec.path


def _listed(how: str, options: dict[str, Any]) -> str:
    parts = [
        f"{_ROLES.get(name, name.replace('_', ' '))} "
        + (" and ".join(map(str, value)) if isinstance(value, list) else str(value))
        for name, value in options.items()
    ]
    return f"{', '.join(parts)} ({how})" if parts else ""


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))
