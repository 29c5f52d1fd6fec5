"""Judge a bundled program on many small inputs, in whichever way is quickest for its language."""

from contextlib import closing, contextmanager
from functools import partial

from stress.limits import Limits
from stress.run import Runner, build, load_toolchain, run_cold
from tests.reference import in_process


@contextmanager
def judge(source, *, may_run_forever=False):
    """Gives a function from an input and its answer to a verdict."""
    if source.suffix == ".py":
        yield partial(in_process.verdict, source, may_run_forever=may_run_forever)
        return
    with closing(Runner(_built(source))) as runner:
        yield lambda text, answer: _verdict(runner.run(text.encode(), Limits(10, 1024)), answer)


def verdict_as_on_the_judge(problem, source, text, answer, *, sanitize=False, slack=1):
    """One fresh process, with `slack` times the time that the problem allows its language."""
    program = _built(source, sanitize)
    limits = program.allowed(
        Limits(problem.time_limit, problem.memory_limit, time_is_final=not problem.time_allowance)
    )
    limits = Limits(limits.seconds * slack, limits.megabytes)
    return _verdict(run_cold(program, text.encode(), limits), answer)


def _built(source, sanitize=False):
    return build(source, load_toolchain(source.parent), sanitize=sanitize)


def _verdict(outcome, answer):
    return outcome.failure or ("AC" if outcome.stdout.decode().split() == answer.split() else "WA")
