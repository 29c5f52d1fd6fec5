"""The report as plain data, for `--json`."""

from dataclasses import asdict
from typing import Any

from stress.explain.hints import hint_for
from stress.explain.questions import cure, question
from stress.explain.wording import verdict_of
from stress.inputs import Legality
from stress.judge import Dialogue, Judgement
from stress.search import Finding, Report, SolutionResult
from stress.verdict import Verdict

MOST_CHARACTERS = 1000
_LONGEST_CHARACTER = 4


def report_json(report: Report) -> dict[str, Any]:
    """A verdict is null where the run was interrupted or empty and the solution had not failed."""
    return {
        "command": report.command,
        "problem": report.assignment.problem.name,
        "seed": report.seed,
        "cases": report.cases,
        "seconds": round(report.seconds, 4),
        "results": [_result(report, result) for result in report.results],
        "coverage": asdict(report.coverage) if report.coverage else None,
        "notices": list(report.notices),
        "interrupted": report.interrupted,
        **_error("\n".join(result.error for result in report.results if result.error)),
    }


def _result(report: Report, result: SolutionResult) -> dict[str, Any]:
    failure, doubt = result.failure, result.doubt if verdict_of(report, result) else None
    worst = result.finding if report.command == "hunt" else None
    return {
        "solution": str(result.solution),
        "verdict": verdict_of(report, result),
        "suspected": result.seen if doubt and failure else None,
        "question": question(doubt) if doubt else None,
        "to_settle": cure(doubt) if doubt else None,
        "case": _file(failure),
        "legality": result.legality,
        "expected": None,
        "actual": None,
        "warnings": [*result.rejections, *result.warnings],
        "hint": hint_for(result),
        "lines": result.lines,
        **_filing(report, result),
        **(_failure(failure) if failure else {}),
        **_error(result.error),
        "cases": result.cases,
        "never_run": asdict(result.never_run) if result.never_run else None,
        "time_limit": result.limits.seconds,
        "memory_limit": result.limits.megabytes,
        "worst_seconds": round(result.worst_seconds, 4),
        "worst_megabytes": round(result.worst_megabytes, 1),
        "worst_case": _file(worst),
        "slowest_case": _file(result.peaks.slowest if result.peaks else None),
        "largest_case": _file(result.peaks.largest if result.peaks else None),
        "runs": [asdict(run) for run in result.runs],
        "growth": [asdict(growth) for growth in result.growth],
    }


def _filing(report: Report, result: SolutionResult) -> dict[str, Any]:
    if report.strays is None or result.error or result.doubt:
        return {}
    stray = report.strays.get(result.solution)
    return {"as_filed": stray is None, "not_as_filed": stray}


def _error(message: str) -> dict[str, str]:
    return {"error": message} if message else {}


def _failure(finding: Finding) -> dict[str, Any]:
    judgement = finding.judgement
    if judgement.verdict is Verdict.CE:
        return {"detail": judgement.detail}
    expected = None if judgement.dialogue and not judgement.actual else judgement.expected
    smaller = finding.smaller
    smallest = "found" if finding.shrunk_from is not None else None
    return {
        "input": _start(finding.input),
        "expected": _output(expected.text) if expected else None,
        "expected_from": expected.author if expected else None,
        **_run(judgement),
        "other_run": _run(judgement.other) if judgement.other else None,
        "smallest": "shortest" if finding.proven_smallest else smallest,
        "origin": finding.origin,
        "replay_command": finding.replay_command or None,
        "gen_command": finding.gen_command or None,
        **_leans_on(finding),
        **({"drafted": _failure(smaller) | {"case": _file(smaller)}} if smaller else {}),
    }


def _leans_on(finding: Finding) -> dict[str, list[str]]:
    grounds = finding.grounds
    if finding.legality is not Legality.DRAFTED:
        return {}
    return {
        "guesses": [*grounds.guesses],
        "not_understood": [*grounds.unread],
        "breaks": [*grounds.breaks],
    }


def _run(judgement: Judgement) -> dict[str, Any]:
    stderr = judgement.stderr[-MOST_CHARACTERS * _LONGEST_CHARACTER :].decode(errors="replace")
    return {
        "actual": _output(judgement.actual),
        "detail": judgement.detail,
        "stderr": stderr[-MOST_CHARACTERS:],
        "source_line": judgement.source_line,
        "sanitized": judgement.sanitized,
        "undefined_behaviour": judgement.sanitized and not judgement.plain_fails,
        **(_dialogue(judgement.dialogue) if judgement.dialogue else {}),
    }


def _dialogue(dialogue: Dialogue) -> dict[str, Any]:
    lines = [
        {"pass": number, "turn": turn, "from": side, "text": _start(text)}
        for turn, side, text, number in dialogue.lines
    ]
    return {"dialogue": lines, "dialogue_left_out": dialogue.left_out, "turn": dialogue.turn}


def _file(finding: Finding | None) -> str | None:
    return str(finding.path) if finding and finding.path else None


def _output(data: bytes) -> str:
    return _start(data.rstrip())


def _start(data: bytes) -> str:
    return data[: MOST_CHARACTERS * _LONGEST_CHARACTER].decode(errors="replace")[:MOST_CHARACTERS]
