"""Attempts that are shared among workers."""

from stress.explore import Budget
from stress.inputs import Case
from stress.job import Job
from stress.judge import local_workers, open_job
from stress.load import Amendments, resolve
from stress.run import build, load_toolchain
from stress.shrink import Attempts
from stress.verdict import Verdict

WRONG_ON_MULTIPLES_OF_3 = """import os
n, *scores = map(int, open(0))
open({!r} + str(os.getppid()), "w")
print(sum(scores) + (scores[0] % 3 == 0))
"""


def test_workers_share_a_batch_and_keep_its_order(tmp_path):
    solution = tmp_path / "wrong.py"
    solution.write_text(WRONG_ON_MULTIPLES_OF_3.format(str(tmp_path / "parent-")))
    job = Job(resolve("stair-climbing", Amendments()), load_toolchain(tmp_path))
    program, scores = build(solution, job.toolchain), range(1, 18)
    cases = [Case(b"1\n%d\n" % score) for score in scores]
    with open_job(job) as (source, judge), local_workers(job, 2) as workers:
        limits = judge.limits(program)
        fails = Attempts(
            source, judge, program, Verdict.WA, limits, None, Budget(), cold=True, workers=workers
        )
        assert fails.each(cases) == [score % 3 == 0 for score in scores]
    assert fails.answers == {hash(case.text): hash(case.text[2:]) for case in cases}
    assert len(list(tmp_path.glob("parent-*"))) >= 2
