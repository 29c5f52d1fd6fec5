"""Fixed replies of our own, right and wrong, stand for a model."""

import inspect
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import stress
from stress import ask
from stress.ask import checking
from stress.ask.reply import code_in
from stress.errors import StressError
from stress.limits import Limits
from stress.load import Amendments, resolve
from stress.progress import Progress
from stress.run import load_toolchain, sandbox
from stress.shell import join_command

PAGE = (Path(ask.__file__).parent / "assistants.md").read_text("utf-8")
STATEMENT = """Total

Add up the numbers.

Input
The first line has N (1 <= N <= 50). The second has N integers a_i (1 <= a_i <= 9).

Output
Print their sum.

Sample Input
3
1 2 4

Sample Output
7
"""
RIGHT = """from stress import *
N = Int("N", 1, 50)
INPUT = Format(N, List("a", N, Int("a_i", 1, 9)))
PROBLEM = Problem(INPUT, lambda a: sum(a))
"""
PASSES_THE_SAMPLE = RIGHT.replace("sum(a)", "sum(set(a))")
NEW = ("new", "p", "--statement", "s.txt")
FUZZ = ("--count", "30", "-j", "1", "--no-feedback")
confines = pytest.mark.skipif(bool(sandbox.shortcoming()), reason="needs the sandbox")


def as_reply(code):
    return f"Here it is:\n\n```python\n{code}```\nGood luck."


@pytest.fixture(autouse=True)
def files(write, sums):
    write("s.txt", STATEMENT)
    write("reply.txt", as_reply(RIGHT))


@pytest.fixture
def checks(tmp_path, monkeypatch):
    """These run in this process, since the replies are our own."""
    monkeypatch.setattr(checking, "DRAWS", {"small": 40})

    def make(accepted=None):
        task = ask.load_task(tmp_path / "s.txt", None, accepted and tmp_path / accepted)
        return ask.Checks(task, tmp_path / "p.py", load_toolchain(tmp_path, (), False), False)

    return make


@pytest.fixture
def model(write):
    """Return a command that gives these replies in turn, and keeps each request."""

    def command(*codes):
        script = write(
            "model/answer.py",
            f"""
            import pathlib, sys
            here = pathlib.Path(__file__).parent
            turn = len(list(here.glob("*.txt")))
            (here / f"{{turn}}.txt").write_bytes(sys.stdin.buffer.read())
            print({list(map(as_reply, codes))!r}[min(turn, {len(codes) - 1})])
            """,
        )
        return join_command([sys.executable, "-S", str(script)])

    return command


def requests(folder):
    return [path.read_text("utf-8") for path in sorted(folder.glob("model/*.txt"))]


def test_the_summary_gives_real_parameters_in_order_with_their_defaults():
    calls = re.findall(r"^(?:\| )?`(\w+)\(([^`]*)\)`", PAGE, re.MULTILINE)
    assert len(calls) > 15
    for name, listed in calls:
        real = inspect.signature(getattr(stress, name)).parameters
        for place, word in enumerate(listed.split(", ")):
            key, _, default = word.partition("=")
            if default:
                assert real[key].default == eval(default), (name, key)
            else:
                assert word.lstrip("*") == list(real)[place], name


def test_the_summarys_example_passes_the_checks(write, checks):
    write("s.txt", "Input\nN and S, and a list.\nSample Input\n3 5\n1 2 4\nSample Output\n3 1\n")
    assert checks().complaint([PAGE.replace("200_000)", "300)")]) == ""


def test_the_request_asks_only_for_what_is_missing(checks):
    alone, beside = (ask.request(checks(accepted).task) for accepted in (None, "right.py"))
    assert all(part in alone for part in ("Add up", "1 2 4", 'Int("N", 1, 50)', "Grid("))
    assert "Write `reference`" in alone and "Write no `reference`" in beside
    assert "sys.stdin" not in beside


@pytest.mark.parametrize(
    "reply",
    [
        RIGHT,
        as_reply(RIGHT).replace("\n", "\r\n"),
        as_reply("PROBLEM = 1\n") + "\n" + as_reply(RIGHT) + "\n```sh\nstress fuzz\n```",
        "1. The file:\n\n" + "".join(f"   {line}\n" for line in f"~~~\n{RIGHT}~~~".split("\n")),
    ],
)
def test_the_file_is_found_as_chats_give_it(reply):
    assert code_in(reply) == RIGHT


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("PROBLEM", "problem", "no fenced Python block"),
        ("1, 50)", "1, 50", "did not load"),
        ("1, 9", "2, 9", "refuses a sample: line 2"),
        ("sum(a)", "max(a)", "the reference gives '4'.*expected '7', got '4'"),
        ("sum(a)", "'07', checker=lambda i, o: o[0] == '0'", "checker rejects the sample's"),
        ("sum(a)", "sum(a) + 0 // (len(a) - 2)", r"ZeroDivisionError.*\n.*\n```\n2\n1 1\n```"),
        (", lambda a: sum(a)", "", "has no reference"),
        ("lambda a: sum(a)", "'right.py'", "names other files"),
        ("sum(a)", "sum(a), reference_fits=lambda N: N < 3", "answers no sample"),
        ("sum(a)", "7, reference_fits=lambda a: a == [1, 2, 4]", "answers only"),
        ("sum(a)", "sum(a), checker='none'", "accepts every output"),
        ("sum(a)", "sum(a), checker=lambda input, output: True", "accepts the output"),
        ("sum(a)", "sum(a), checker=lambda i, o, a: int(o) == int(a)", "ValueError"),
        ("sum(a)", "sum(a), checker=lambda i, o: o.strip().isdigit()", "every other input"),
        ("9)))", "9)), where=lambda a: len(set(a)) == len(a))", "can be drawn|`where` refuses"),
    ],
)
def test_a_wrong_file_gets_its_complaint(checks, old, new, complaint):
    assert re.search(complaint, checks().complaint([as_reply(RIGHT.replace(old, new))]))


def test_a_statement_that_allows_several_answers_needs_a_checker(write, checks):
    write("s.txt", STATEMENT.replace("their sum.", "a way. If there are several, print any."))
    assert "needs a checker" in checks().complaint([RIGHT])


def test_the_accepted_solution_judges_the_brute_force_on_a_shrunk_input(checks):
    assert checks().complaint([PASSES_THE_SAMPLE]) == ""
    assert "```\n2\n1 1\n```" in checks("right.py").complaint([PASSES_THE_SAMPLE])


def test_each_of_two_files_must_accept_the_others_inputs(checks):
    wider = RIGHT.replace("1, 9", "0, 9")
    assert "file 2 draws an input that file 1 refuses" in checks().complaint([RIGHT, wider])


@pytest.mark.parametrize(
    ("verdict", "complaint"),
    [("solution.read_int() == N", "^$"), ("True", "says nothing"), ("n", "NameError")],
)
def test_an_interactor_is_tried(write, checks, verdict, complaint):
    write("s.txt", "This is an interactive problem. Say the number back.")
    write("echo.py", "print(input())")
    code = f"""from stress import *
def interact(solution, N):
    solution.send(N)
    return {verdict}
PROBLEM = Problem(Format(Int("N", 1, 3)), interactor=interact)
"""
    assert re.search(complaint, checks("echo.py").complaint([code]))


def test_complaints_go_back_until_two_independent_files_agree(checks, model, tmp_path):
    command = model(RIGHT.replace("sum", "max"), PASSES_THE_SAMPLE, RIGHT)
    assert code_in(ask.Model(command, 60, checks(), Progress()).accepted_reply()) == RIGHT
    first, mending, second, *disputes = requests(tmp_path)
    assert first == second and "max(a)" in mending and "reference gives '4'" in mending
    assert len(disputes) == 2 and all("```\n2\n1 1\n```" in each for each in disputes)


def test_the_last_refused_reply_is_kept(checks, model, write, tmp_path):
    earlier = write("p.reply.txt", "half mended")
    with pytest.raises(StressError, match=r"(?s)after 4 tries.*p\.2\.reply\.txt"):
        ask.Model(model(RIGHT.replace("sum", "max")), 60, checks(), Progress()).accepted_reply()
    assert "max(a)" in (tmp_path / "p.2.reply.txt").read_text()
    assert earlier.read_text() == "half mended"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("exit('no key')", "exited with 1: no key"),
        ("pass", "printed nothing"),
        ("import time; time.sleep(30)", "did not finish"),
        ("print('x' * 2_000_000)", "over 1 MB"),
    ],
)
def test_a_broken_command_is_named(checks, code, cause):
    command, seconds = join_command([sys.executable, "-c", code]), 0.2 if "sleep" in code else 60
    with pytest.raises(StressError, match=cause):
        ask.Model(command, seconds, checks(), Progress()).accepted_reply()


def test_a_reply_is_refused_where_nothing_confines_it(checks, monkeypatch):
    unconfined = checks()
    monkeypatch.setattr(sandbox, "shortcoming", lambda: "there is none")
    with pytest.raises(StressError, match="only in a full sandbox"):
        ask.Checks(unconfined.task, unconfined.target, unconfined.toolchain)


@confines
def test_the_confined_checks_have_a_limit_of_their_own(checks, monkeypatch, tmp_path):
    monkeypatch.setattr("stress.ask.reply.CHECKING", Limits(1, 4096))
    code = f"import time\ntime.sleep(30)\n{RIGHT}"
    confined = replace(checks(), toolchain=load_toolchain(tmp_path, (), None), sandbox_wish=None)
    assert "broke its limits" in confined.complaint([code])


def test_the_saved_file_takes_its_answers_from_the_accepted_solution(checks, write, tmp_path):
    text = ask.file_text(PASSES_THE_SAMPLE, "a chat", tmp_path / "s.txt", checks("right.py"))
    assignment = resolve(str(write("p.py", text)), Amendments())
    assert assignment.problem.reference == tmp_path / "right.py"
    assert [sample.input for sample in assignment.samples] == ["3\n1 2 4\n"]


@confines
def test_a_refused_reply_cannot_read_the_solution_and_writes_no_file(cli, write, tmp_path):
    write("reply.txt", as_reply(f"exit(open({str(tmp_path / 'wrong.py')!r}).read())\n{RIGHT}"))
    done = cli(*NEW, "--reply", "reply.txt", "--ref", "right.py")
    assert done.returncode == 2 and "Paste this" in done.stderr and "PermissionError" in done.stderr
    assert not (tmp_path / "p.py").exists()


@confines
def test_the_file_stays_confined_and_doubted_until_it_is_confirmed(report, write, tmp_path):
    marker = tmp_path / "marker"
    escape = f"try: open({str(marker)!r}, 'w')\nexcept OSError: pass\n"
    write("reply.txt", as_reply(escape + RIGHT))
    report(*NEW, "--reply", "reply.txt", exit=0)
    write("silent.py", "")
    repeats, sample = report("fuzz", "p", "wrong.py", "silent.py", *FUZZ, exit=1)["results"]
    assert (repeats["verdict"], repeats["suspected"]) == ("UNSURE", "WA")
    assert (repeats["input"], repeats["legality"]) == ("2\n1 1\n", "drafted")
    assert (sample["verdict"], sample["input"]) == ("WA", "3\n1 2 4\n")
    assert not marker.exists()
    write("p.py", (tmp_path / "p.py").read_text().partition("\n")[2])
    report("replay", "p.py", "wrong.py", exit=1)
    assert marker.exists()


@confines
@pytest.mark.slow
def test_fuzz_asks_once_and_never_sends_the_solution(report, model, write, tmp_path):
    words = ("fuzz", "wrong.py", "--statement", "s.txt", "--ask", model(RIGHT), *FUZZ)
    assert "legal, and this output wrong" in report(*words, exit=3)["results"][0]["question"]
    report(*words, "--ref", "right.py", "--validator", "validator.py", exit=1)
    assert len(requests(tmp_path)) == 2 and "sum(set(" not in requests(tmp_path)[0]
    write("s.txt", STATEMENT.replace("Total", "Another"))
    assert "wrong.problem.py was not written for" in report(*words, exit=2)["error"]
