"""The report of `export` and `score` as plain data, for `--json`."""

from dataclasses import asdict
from typing import Any

from stress.explain.json import MOST_CHARACTERS
from stress.explain.questions import question
from stress.export import MissingCase, SolutionRow, SuiteReport
from stress.verdict import Verdict


def suite_json(report: SuiteReport) -> dict[str, Any]:
    mutation, slowest = report.mutation, report.slowest
    return {
        "command": report.command,
        "problem": report.assignment.problem.name,
        "seed": report.seed,
        "cases": len(report.tests),
        "seconds": round(report.seconds, 4),
        "path": str(report.path),
        "format": report.format or None,
        "tests": [asdict(test) for test in report.tests],
        "results": [_solution(report, row) for row in report.solutions],
        "survivors": [str(row.path) for row in report.survivors],
        "question": report.doubt and question(report.doubt),
        "disputed": list(report.disputed),
        "mutants": mutation and {**asdict(mutation), "solver": str(mutation.solver)},
        "untouched_bounds": list(report.untouched_bounds),
        "answers": dict(report.answers),
        "slowest": slowest and {**asdict(slowest), "solution": str(slowest.solution)},
        "package_time_limit": report.package_seconds,
        "missing": [_missing(case) for case in report.missing],
        "notices": list(report.notices),
    }


def _solution(report: SuiteReport, row: SolutionRow) -> dict[str, Any]:
    runs = [(test, cell) for test, cell in zip(report.tests, row.cells, strict=True) if cell]
    return {
        "solution": str(row.path),
        "role": row.role,
        "standing": row.standing,
        "verdict": row.verdict,
        "suspected": row.suspected,
        "question": row.doubt and question(row.doubt),
        "expected_verdict": row.expected,
        "points": row.points,
        "expected_points": row.due_points,
        "subtasks": {
            each.name: each.points if each.name in row.subtasks else 0 for each in report.subtasks
        },
        "failed_tests": [test.name for test, cell in runs if cell.verdict is not Verdict.AC],
        "verdicts": [cell and cell.verdict for cell in row.cells],
        "worst_seconds": round(max((cell.seconds for _, cell in runs), default=0), 4),
        "time_limit": row.limits.seconds,
        "memory_limit": row.limits.megabytes,
        "filed": row.filed or None,
        "note": row.note or None,
    }


def _missing(case: MissingCase) -> dict[str, Any]:
    return {
        "fails": list(case.fails),
        "input": case.input[:MOST_CHARACTERS].decode(errors="replace"),
        "size": case.size,
        "origin": case.origin,
        "case": case.path and str(case.path),
    }
