"""A search joins the two programs of a dialogue directly, and that changes no verdict."""

import sys

import pytest

from stress.inputs import Case
from stress.job import Job
from stress.judge import open_job
from stress.judge.interactive.relay import Relay
from stress.limits import Limits
from stress.load import Amendments, resolve
from stress.run import build, load_toolchain

pytestmark = [pytest.mark.needs("cc"), pytest.mark.skipif(sys.platform != "linux", reason="Linux")]
SECRETS = range(50, 70)


@pytest.fixture
def screened(tmp_path, monkeypatch):
    """The verdicts of two batches of the secrets, and how many dialogues were relayed."""
    monkeypatch.chdir(tmp_path)
    relayed, run = [], Relay.run
    monkeypatch.setattr(Relay, "run", lambda relay: relayed.append(run(relay)))

    def screened(solution, interactor="kattis:kattis.py"):
        toolchain = load_toolchain(tmp_path, sandbox=None)
        job = Job(resolve(None, Amendments(gen="gen.py", interactor=interactor)), toolchain)
        with open_job(job) as (_, judge):
            program = build(tmp_path / solution, toolchain)
            cases = judge.answered([Case(b"%d\n" % secret) for secret in SECRETS])
            first, second = (
                [run.verdict for run in judge.screen_small(program, cases, Limits(0.2))]
                for _ in range(2)
            )
        assert first == second
        return first, len(relayed)

    return screened


@pytest.mark.parametrize("interactor", ["kattis:kattis.py", "testlib:testlib.py"])
def test_only_the_dialogue_that_fails_is_relayed(screened, interactor):
    verdicts, relayed = screened("up_to_60.py", interactor)
    assert verdicts == ["AC"] * 11 + ["WA"]
    assert relayed < len(verdicts)


def test_an_interactor_sees_the_end_of_the_output(screened, write, tmp_path):
    strict = (tmp_path / "kattis.py").read_text().replace("== secret", "== secret and at_end()")
    write("strict.py", f"at_end = lambda: not sys.stdin.read()\n{strict}")
    right = (tmp_path / "right.py").read_text()
    write("talkative.py", right + "if low == 68: print('bye')")
    verdicts, relayed = screened("talkative.py", "kattis:strict.py")
    assert verdicts == ["AC"] * 18 + ["WA"]
    assert relayed < len(verdicts)


@pytest.mark.parametrize(
    ("ending", "verdicts"),
    [
        ("raise SystemExit(3)", ["AC"] * 5 + ["RE"]),
        ("sum(iter(int, 1))", ["AC"] * 5 + ["TLE"]),
        ("open('left behind', 'w')", ["AC"] * len(SECRETS)),
    ],
)
def test_what_follows_a_right_answer_still_counts(screened, write, tmp_path, ending, verdicts):
    write("sol.py", (tmp_path / "right.py").read_text() + f"if low == 55: {ending}")
    assert screened("sol.py")[0] == verdicts
