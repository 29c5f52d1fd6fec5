"""What the terminal and the page both say about a run as a whole."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from stress.explain.questions import cure, question
from stress.explain.text import counted, duration, listed, memory, one_line, short_path
from stress.search import Coverage, Growth, NeverRun, Report, SolutionResult
from stress.verdict import Verdict

VERDICT_NAMES = {
    Verdict.WA: "wrong answer",
    Verdict.RE: "runtime error",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.OLE: "output limit exceeded",
    Verdict.CE: "compile error",
    Verdict.FLAKY: "fresh runs on one input disagree",
}
RUN_COLOURS = {Verdict.AC: "green", Verdict.UNSURE: "yellow"}
#: Stands where a verdict would, for a solution that neither failed nor passed.
UNDECIDED = "??"
#: The labels of the facts that weaken a pass.
GAPS = ("Untested", "Unchecked")
QUICK_SECONDS = 0.1


def verdict_of(report: Report, result: SolutionResult) -> Verdict | None:
    """None where a solution has not failed only because the run was cut short or empty."""
    unfinished = report.interrupted or report.cases == 0 or result.error
    return None if result.failure is None and unfinished else result.verdict


def colour_of(report: Report, result: SolutionResult) -> str:
    if result.verdict is not Verdict.AC:
        return "yellow" if result.doubt else "red"
    return "green" if verdict_of(report, result) and not result.rejections else "yellow"


def conclusion(report: Report, result: SolutionResult) -> str:
    if result.error:
        return "could not be run here"
    if verdict_of(report, result) is None:
        return "interrupted before a verdict" if report.interrupted else "no case was run"
    if result.doubt:
        seen = VERDICT_NAMES.get(result.seen)
        return f"perhaps {seen}" if seen else "no failure was found, but that proves too little"
    if result.verdict is Verdict.AC and result.rejections:
        return "passed, but a judge would reject the file"
    if result.verdict is Verdict.AC:
        # `hunt` compares answers only on the inputs that it keeps.
        return "stayed within the limits" if report.command == "hunt" else "passed"
    judgement = result.finding.judgement if result.finding else None
    if judgement and judgement.sanitized and not judgement.plain_fails:
        return "undefined behaviour: only the sanitized build fails"
    return VERDICT_NAMES[result.verdict]


def run_summary(report: Report) -> str:
    parts = [f"{counted(report.cases, 'case')} in {duration(report.seconds)}"]
    origins = [each.failure.origin for each in report.results if each.failure]
    if report.cases == 0 and any(origins):  # The samples run first, and are not counted.
        names = (_sample_name(origin) for origin in dict.fromkeys(filter(None, origins)))
        parts = ["failed on " + " and on ".join(names)]
    if report.seed is not None:
        parts.append(f"seed {report.seed}")
    if report.interrupted:
        parts.append("interrupted")
    return ", ".join(parts)


def _sample_name(origin: str) -> str:
    return one_line(origin) if "sample " in origin else f"the sample {short_path(Path(origin))}"


def question_facts(report: Report, result: SolutionResult) -> list[tuple[str, str]]:
    if result.doubt is None or verdict_of(report, result) is None:
        return []
    return [("Question", question(result.doubt)), ("To settle", cure(result.doubt))]


def cautions(result: SolutionResult) -> list[tuple[str, str]]:
    return [
        *([("error", result.error)] if result.error else []),
        *(("a judge would reject this", text) for text in result.rejections),
        *(("warning", text) for text in result.warnings),
        *([("never run", _never_run(result.never_run))] if result.never_run else []),
    ]


def _never_run(never_run: NeverRun) -> str:
    lines = listed(_ranges([f" {line}" for line in never_run.lines]), 12).replace("  ", " ")
    word = "line" if len(never_run.lines) == 1 else "lines"
    return f"{word}{lines}, on the {counted(never_run.traced_inputs, 'input')} traced"


def worst_use(report: Report, result: SolutionResult) -> str:
    cases = result.cases or report.cases
    own = f"{counted(cases, 'case')}, " if cases != report.cases else ""
    return (
        f"{own}worst time {duration(result.worst_seconds)} of {result.limits.seconds:g} s, "
        f"memory {memory(result.worst_megabytes)} of {result.limits.megabytes:,} MB"
    )


def margin(result: SolutionResult) -> str:
    time_share = _share(result.worst_seconds, result.limits.seconds)
    memory_share = _share(result.worst_megabytes, result.limits.megabytes)
    if result.seen is Verdict.TLE:
        return f"none: it runs past the limit of {result.limits.seconds:g} s"
    if result.seen is Verdict.MLE:
        return f"none: it needs more than the limit of {result.limits.megabytes:,} MB"
    return f"at worst {time_share} of the time limit and {memory_share} of the memory limit"


def growth_law(growth: Growth) -> str:
    if growth.exponent is not None:
        return f"size^{growth.exponent:.1f}"
    quick = all(seconds < QUICK_SECONDS for _, seconds, _ in growth.points)
    return "too quick to tell" if quick else "growth unclear"


def growth_facts(result: SolutionResult) -> list[tuple[str, str]]:
    """Say in one line what shrinking measured. `hunt` has a table for this."""
    if result.peaks or not result.growth:
        return []
    (growth,) = result.growth
    times = ", ".join(f"{duration(time)} at size {size:,}" for size, time, _ in growth.points[-2:])
    law = "" if growth.exponent is None else f"about {growth_law(growth)}: "
    return [("Growth", law + times)]


def family_order(result: SolutionResult) -> str:
    size = result.peaks.compared_at if result.peaks else None
    return (
        f"slowest first, then by their time at --size {one_line(size)}" if size else "slowest first"
    )


def peak_facts(result: SolutionResult) -> list[tuple[str, str]]:
    """What `hunt`'s slowest and largest inputs cost, and where they are."""
    if result.peaks is None:
        return []
    return [
        (
            label,
            f"{duration(peak.judgement.seconds)} and {memory(peak.judgement.megabytes)} on "
            f"{one_line(peak.origin)}: {short_path(peak.path) if peak.path else 'not saved'}",
        )
        for label, peak in (("Slowest", result.peaks.slowest), ("Largest", result.peaks.largest))
    ]


def coverage_facts(report: Report) -> list[tuple[str, str]]:
    """Labelled facts that say what a pass is worth, and what it is not."""
    if report.coverage is None or report.cases == 0:
        return []
    facts = list(_facts(report.coverage))
    problem = report.assignment.problem
    if problem.is_dialogue:
        facts = [fact for fact in facts if fact[0] not in ("Answers", "Reference")]
    elif report.command != "replay" and problem.reference is None and not problem.solvers:
        counts = (
            "the checker alone judged"
            if report.coverage.checker_alone
            else "only crashes and limits count"
        )
        facts.append(("Unchecked", f"the answers: with no reference, {counts}"))
    return [(label, one_line(fact)) for label, fact in facts]


def _facts(coverage: Coverage) -> Iterator[tuple[str, str]]:
    saved = f", {coverage.saved:,} of them saved cases" if coverage.saved else ""
    yield "Inputs", f"{coverage.distinct:,} distinct{saved}"
    if coverage.exhausted:
        yield "Exhaustive", "every input of " + listed(_ranges(coverage.exhausted), 6, "; ")
    if coverage.largest:
        remark = " (drawn at the maximum size)" if coverage.reached_maximum else ""
        yield "Largest", coverage.largest + remark
    if coverage.reached_maximum is False:
        yield "Untested", "the search ended before the maximum size"
    if coverage.families:
        yield "Families", listed(list(coverage.families), 10)
    if coverage.answers:
        yield "Answers", spread(coverage.answers)
    if coverage.solver_from:
        yield "Reference", f"from {coverage.solver_from} the solver answered, not the reference"
    if coverage.unanswered_from and coverage.answers:
        yield (
            "Unchecked",
            f"the answers from {coverage.unanswered_from}, where the reference gives none",
        )
    if coverage.refusal:
        yield "Untested", f"some families or sizes, which could not be drawn: {coverage.refusal}"
    if coverage.left_out:
        yield (
            "Left out",
            f"{counted(coverage.left_out, 'drafted input')} that may be illegal",
        )
    if coverage.sanitized:
        yield "Sanitizers", counted(coverage.sanitized, "run")


def _ranges(sizes: Sequence[str]) -> list[str]:
    """Join sizes whose last counts are consecutive.

    >>> _ranges(["R=1,C=1", "R=2,C=1", "R=1,C=2", "R=1,C=3", "R=1,C=5"])
    ['R=1,C=1..3', 'R=1,C=5', 'R=2,C=1']
    """
    last_counts: dict[str, list[int]] = {}
    for size in sizes:
        stem = size.rstrip("0123456789")
        last_counts.setdefault(stem, []).extend([int(size[len(stem) :])] if stem != size else [])
    ranges = [stem or "the only size" for stem, counts in last_counts.items() if not counts]
    for stem, counts in last_counts.items():
        for _, pairs in groupby(enumerate(sorted(counts)), key=lambda pair: pair[1] - pair[0]):
            first, *others = (count for _, count in pairs)
            ranges.append(f"{stem}{first}..{others[-1]}" if others else f"{stem}{first}")
    return ranges


def spread(answers: Mapping[str, int]) -> str:
    total = max(sum(answers.values()), 1)
    commonest = sorted(answers.items(), key=lambda item: -item[1])
    return listed([f"{kind} ({_share(count, total)})" for kind, count in commonest], 6)


def _share(count: float, total: float) -> str:
    if count * 100 < total:
        return "<1%"
    return ">99%" if total * 99 < count * 100 < total * 100 else f"{count / total:.0%}"
