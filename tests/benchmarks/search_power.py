"""Which faults a default search finds, and how small and how soon it shrinks them.

python -m tests.benchmarks.search_power known [NAME...]      known-wrong solutions, 3 seeds
python -m tests.benchmarks.search_power shrinking [NAME...]  the small ones, 10 seeds
python -m tests.benchmarks.search_power unseen [NAME...]     the blind batches
python -m tests.benchmarks.search_power exports [NAME...]    those, by each default export
python -m tests.benchmarks.search_power baselines [NAME...]  those, by plain random and Hypothesis
python -m tests.benchmarks.search_power problems [NAME...]   the blind problems, 30 s each
python -m tests.benchmarks.search_power no-feedback [NAME...]  those, with --no-feedback

A NAME keeps the solutions whose path contains it.
"""

import argparse
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from stress.describe import weight
from stress.export.exporting import ExportRequest, export
from stress.export.measure.entrants import enter_all, with_role
from stress.export.measure.standings import Measure
from stress.export.report import Role, Standing
from stress.export.scoring import read_tests
from stress.inputs.case import Case
from stress.job import Job
from stress.judge.opening import open_job
from stress.load.resolving import Amendments, resolve
from stress.run import build, load_toolchain
from stress.search.context import Settings, open_context
from stress.search.fuzzing import fuzz
from stress.verdict import Verdict
from stress.workers.local import collect_garbage_rarely
from tests.benchmarks.plain_inputs import METHODS
from tests.reference.minimum_sizes import MINIMUM

PROBLEMS = ("fire", "baby-shark", "baek-chaewon")
UNSEEN = Path(__file__).with_name("unseen_faults")
UNSEEN_PROBLEMS = Path(__file__).with_name("unseen_problems")


def job_for(problem):
    return Job(resolve(problem, Amendments()), load_toolchain(UNSEEN))


def known_wrong():
    return [(name, path) for name in PROBLEMS for path in job_for(name).assignment.problem.wrong]


def unseen():
    return [
        (path.parent.name, path)
        for path in sorted(UNSEEN.glob("*/*/*.*"))
        if path.parent.name in PROBLEMS
    ]


def of_unseen_problems():
    return [
        (str(path.with_name("problem.py")), path)
        for path in sorted(UNSEEN_PROBLEMS.glob("*/wrong_*"))
        if ".in" not in path.suffixes
    ]


def search(problem, solution, seed, seconds=60, **settings):
    """`stress fuzz` from an empty store, and its seconds apart from the build."""
    job = job_for(problem)
    build(solution, job.toolchain)
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as store:
        chosen = Settings(seed, seconds, store=Path(store), **settings)
        with open_context(job, chosen) as context:
            return fuzz(context, [solution]), time.monotonic() - started


def finding(solutions, seeds, **settings):
    found = 0
    for problem, solution in solutions:
        reports = [
            search(problem, solution, seed, shrink_seconds=0, **settings)[0] for seed in seeds
        ]
        verdicts = [report.results[0].verdict for report in reports]
        found += all(report.results[0].failure for report in reports)
        runs = (f"{v} {r.seconds:.1f} s" for v, r in zip(verdicts, reports, strict=True))
        print(
            f"{Path(problem).parent.name or problem}/{solution.name}: {', '.join(runs)}", flush=True
        )
    print(f"{found} of {len(solutions)} found with every seed")


def shrinking(solutions, seeds):
    for problem, solution in solutions:
        if (problem, solution.name) not in MINIMUM:
            continue
        description = job_for(problem).assignment.problem.input
        smallest, seconds = 0, []
        for seed in seeds:
            report, taken = search(problem, solution, seed)
            found = report.results[0].finding
            size = found and weight(description, description.parse(found.input.decode()))
            smallest += size == MINIMUM[problem, solution.name]
            confirming = (
                found.judgement.seconds if found and found.judgement.verdict == "TLE" else 0
            )
            seconds.append(taken - confirming)
        median = statistics.median(seconds)
        print(f"{problem}/{solution.name}: {smallest} of {len(seeds)}, {median:.1f} s", flush=True)


def exports(solutions, seeds):
    """The export is not told of the solutions: they meet only the tests that it wrote."""
    caught = 0
    for problem in dict(solutions):
        with (
            tempfile.TemporaryDirectory() as folder,
            open_context(job_for(problem), Settings(seeds[0], store=Path(folder))) as context,
        ):
            report = export(context, [], ExportRequest(Path(folder, "tests")))
            alive = [row.path.name for row in report.solutions if row.standing is Standing.SURVIVES]
            print(f"{problem}: exported in {report.seconds:.0f} s, known-wrong survivors: {alive}")
            tests = sorted(read_tests(context, report.path), key=lambda test: len(test.input))
            paths = [path for name, path in solutions if name == problem]
            measure = Measure(context, with_role(enter_all(context, paths), Role.GIVEN))
            measure.run(tests)
            for row in (measure.row(entrant, tests) for entrant in measure.entrants):
                caught += row.standing is not Standing.PASSES
                print(f"{problem}/{row.path.name}: {row.verdict}, {row.standing.value}", flush=True)
    print(f"{caught} of {len(solutions)} fail a test")


def baselines(solutions, seeds):
    """The same warm runners and references, on inputs from the plain methods."""
    for method, inputs_for in METHODS.items():
        found = []
        for problem in dict(solutions):
            with open_job(job := job_for(problem)) as (source, judge):
                cases = [Case(text.encode()) for text in inputs_for(problem, seeds[0])]
                assert not any(source.complaint(case.text) for case in cases[::50])
                answered = judge.answered(cases)
                for path in (path for name, path in solutions if name == problem):
                    program = build(path, job.toolchain)
                    runs = (run for case in answered for run in judge.screen(program, [case]))
                    found += [path.name] * any(run.verdict is not Verdict.AC for run in runs)
        print(f"{method}: {len(found)} of {len(solutions)}: {', '.join(found)}", flush=True)


MODES = {
    "known": (finding, known_wrong, 3),
    "shrinking": (shrinking, known_wrong, 10),
    "unseen": (finding, unseen, 1),
    "exports": (exports, unseen, 1),
    "baselines": (baselines, unseen, 1),
    "problems": (partial(finding, seconds=30), of_unseen_problems, 1),
    "no-feedback": (partial(finding, seconds=30, looks_inside=False), of_unseen_problems, 1),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("mode", choices=MODES)
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--seeds", type=int)
    options = parser.parse_args()
    collect_garbage_rarely()
    measure, candidates, default_seeds = MODES[options.mode]
    wanted = [each for each in candidates() if any(n in str(each[1]) for n in options.names)]
    measure(wanted, range(1, (options.seeds or default_seeds) + 1))
