import io
import itertools
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stress.built_in.reference.fire import PROBLEM as FIRE

from stress import Format, Grid, Int, Line, Problem, Step
from stress.errors import BrokenProgram
from stress.explain import excerpt
from stress.explain.terminal import show_error, show_report
from stress.explain.terminal.console import use_stderr
from stress.explain.text import printable
from stress.inputs.case import Answer, Author
from stress.judge.judgement import Judgement
from stress.search.results import CaseRun, Coverage, Growth, Peaks
from stress.verdict import Verdict

UNDESCRIBED = Problem(None, "brute.py", name="own")
STYLE = re.compile(r"\x1b\[[\d;]*m")


def test_a_wrong_answer_shows_everything_needed_to_fix_it(make, shown):
    finding = replace(make.finding(stderr=b"debug\n", detail="expected 3, got 4"), shrunk_from=900)
    finding = replace(finding, origin="the family maze", gen_command="stress gen fire")
    report = make.report(make.result(finding))
    assert shown(report, verbose=False) == (
        "fire: 20,412 cases in 12.3 s, seed 7\n\n"
        "[WA] a.cpp: wrong answer\nexpected 3, got 4\n\n"
        "Input (smallest found, shrunk from 900 bytes)\n4 4\n####\n#JF#\n#..#\n#..#\n\n"
        "Expected (reference.py)\n3\n\n"
        "Actual (a.cpp)\n4\n^\n\n"
        "Standard error\ndebug\n\n"
        "File      regressions/fire/3f2a9c1e.in\n"
        "Replay    stress replay fire a.cpp --cases regressions/fire/3f2a9c1e.in\n"
    )
    steps = [step.caption for step in FIRE.trace(4, 4, ["####", "#JF#", "#..#", "#..#"])]
    more = {*steps, "Found in  the family maze", "Rebuild   stress gen fire"}
    assert more < set(shown(report).splitlines())


@pytest.mark.parametrize(
    ("fields", "claims"),
    [
        ({}, []),
        ({"shrunk_from": 99}, ["smallest found"]),
        (
            {"shrunk_from": 99, "proven_smallest": True},
            ["smallest found", "no shorter input fails"],
        ),
    ],
)
def test_an_input_is_called_the_smallest_possible_only_when_proven(make, shown, fields, claims):
    report = make.report(make.result(replace(make.finding(), **fields)))
    assert re.findall(r"smallest \w+|no shorter input fails", shown(report)) == claims


def test_a_terminal_gets_colour_and_the_same_unwrapped_text(make, shown, monkeypatch):
    plain = shown(make.failure())
    monkeypatch.setenv("FORCE_COLOR", "1")
    coloured = shown(make.failure())
    assert "\x1b[1;31mF\x1b[0m" in coloured
    assert STYLE.sub("", coloured) == plain
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown(make.failure()) == plain


def test_a_header_that_looks_like_a_row_is_not_coloured(make, shown, monkeypatch):
    rows, columns = Int("R", 1, 3), Int("C", 1, 3)
    problem = Problem(Format(Line(rows, columns), Grid("g", rows, columns, [0, 2])))
    monkeypatch.setenv("FORCE_COLOR", "1")
    text = shown(make.failure(problem=problem, input=b"2 2\n2 2\n2 2\n"))
    assert "\n2 2\n" + "\x1b[1;31m2\x1b[0m \x1b[1;31m2\x1b[0m\n" * 2 in text


def test_markup_and_escapes_from_anywhere_stay_text(make, shown):
    nasty = "[red]x[/red]:smile:\x1b[2J\r\u202e"
    data = nasty.encode() + b"\xff"
    finding = make.finding(input=data, actual=data, stderr=data, detail=nasty)
    result = make.result(finding, solution=Path(nasty), warnings=(nasty,))
    text = shown(make.report(result, notices=(nasty,)))
    assert text.count(r"[red]x[/red]:smile:\x1b[2J") == 7
    assert text.count(r"\r\u202e\xff") == 3
    assert text.replace("\n", "").isprintable()


@settings(derandomize=True, database=None)
@given(st.binary())
def test_any_bytes_become_printable(data):
    assert re.sub("[\n\t]", "", printable(data)).isprintable()


def test_a_korean_name_survives_and_an_ascii_stream_does_not_crash(make, shown, monkeypatch):
    report = make.report(make.result(solution=Path("불.java")))
    assert "[AC] 불.java: passed" in shown(report)
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr(sys, "stdout", stream)
    show_report(report)
    assert rb"\ubd88.java: passed" in stream.buffer.getvalue()


@pytest.mark.parametrize("gap", [b" ", b"\n"])
def test_a_huge_output_shows_only_a_window_on_the_difference(make, shown, gap):
    numbers = [b"%d" % number for number in range(200_000)]
    expected = gap.join(numbers)
    actual = expected.replace(b"123456", b"oops")
    text = shown(make.failure(problem=UNDESCRIBED, expected=expected, actual=actual))
    assert len(text) < 1000
    [(line, carets)] = [pair for pair in itertools.pairwise(text.splitlines()) if "oops" in pair[0]]
    assert carets == " " * line.index("oops") + "^^^^"
    assert "123455" in text and "123456" in text


@settings(derandomize=True, database=None, max_examples=40)
@given(st.lists(st.integers(0, 10**18), min_size=60, max_size=90), st.integers(0, 59))
def test_every_cut_falls_between_tokens(numbers, at):
    tokens = [b"%d" % number for number in numbers]
    line, start = b" ".join(tokens), len(b" ".join([*tokens[:at], b""]))
    rows = [*excerpt.head(line), *excerpt.around(line, start, start + len(tokens[at]))]
    shown = " ".join(row.text + (row.marked or "") + row.rest for row in rows)
    assert set(shown.split()) <= {excerpt.CUT, *map(str, numbers)}


def test_a_long_token_is_shown_where_it_differs(make, shown):
    start = ("불" * 200).encode()
    text = shown(make.failure(expected=start + b"a" + start, actual=start + b"b" + start))
    assert "불a불" in text and "불b불" in text and "\\x" not in text


def test_in_any_order_the_mark_is_on_the_token_that_the_checker_names(make, shown):
    problem = replace(UNDESCRIBED, checker="any-order")
    text = shown(make.failure(problem=problem, expected=b"1 2 3\n", actual=b"3 77 1\n"))
    assert "\n3 77 1\n  ^^\n" in text


def test_a_failure_on_a_sample_names_it(make, shown):
    result = make.result(replace(make.finding(), origin="sample 2"))
    assert shown(make.report(result, cases=0)).startswith("fire: failed on sample 2, seed 7\n")


def test_the_mark_stands_under_its_token_after_wide_characters(make, shown):
    text = shown(make.failure(expected="불 1\n".encode(), actual="불 22\n".encode()))
    assert "\n불 22\n   ^^\n" in text


@pytest.mark.parametrize(("checker", "same"), [("float:1e-6", b"0.50000001"), ("kattis", b"0.5E0")])
def test_the_mark_passes_over_what_the_checker_forgives(make, shown, checker, same):
    problem = replace(UNDESCRIBED, checker=checker)
    text = shown(make.failure(problem=problem, expected=b"0.5e0\n2\n", actual=same + b"\n3\n"))
    assert f"\n{same.decode()}\n3\n^\n" in text


def test_a_crash_of_the_plain_build_too_is_not_put_down_to_the_sanitizer(make, shown):
    assert "runtime error" in shown(make.failure("RE", sanitized=True, plain_fails=True))


@pytest.mark.parametrize("actual", [b"1", b"1\n"])
def test_output_that_stops_early_is_marked_where_it_ends(make, shown, actual):
    assert "\n1 (ends here)\n  ^\n" in shown(make.failure(expected=b"1 2\n", actual=actual))


def test_a_large_input_is_previewed_with_the_command_that_rebuilds_it(make, shown):
    maze = b"1000 1000\nJ" + b"." * 999 + b"\n" + (b"." * 1000 + b"\n") * 999
    command = "stress gen fire --size max --family open+far-apart --seed 1234567890123456789"
    finding = replace(make.finding("TLE", input=maze, actual=b""), gen_command=command)
    text = shown(make.report(make.result(finding)))
    assert len(text) < 1500
    assert "the start of 1,001 lines" in text and "... 993 more lines" in text
    assert f"Rebuild   {command}\n" in text


def test_a_crash_quotes_its_source_line_and_both_ends_of_a_long_stack(make, shown, tmp_path):
    source = tmp_path / "a.java"
    source.write_text("class A {\n    int x = cells[-1];\n}\n")
    stack = b"first words\n" + b"\tat A.go\n" * 1000 + b"last words\n"
    finding = make.finding("RE", source_line=2, stderr=stack, sanitized=True)
    text = shown(make.report(make.result(finding, solution=source)))
    assert f"Crashed at ({source}:2)\nint x = cells[-1];\n" in text
    assert "first words" in text and "... 990 more lines" in text and "last words" in text
    assert "undefined behaviour" in text


def test_a_flaky_solution_shows_both_outputs(make, shown):
    other = Judgement(Verdict.AC, Answer(b"3\n", Author.REFERENCE), b"3\n")
    text = shown(make.failure("FLAKY", actual=b"-77\n", other=other, own_verdict=Verdict.WA))
    assert re.search(r"One run \(WA.*\n-77\n\^\^\^\n\nAnother run \(AC.*\n3\n", text)


def test_a_compile_error_shows_the_compilers_words_and_no_input(make, shown):
    words = "a.cpp:3:5: error: expected ';'\n    3 | int x\n      |     ^"
    text = shown(make.failure("CE", input=b"", detail=words))
    assert text.endswith(f"[CE] a.cpp: compile error\n\nThe compiler says\n{words}\n")


def test_a_trace_that_crashes_or_prints_costs_only_a_note(make, shown):
    def trace(maze):
        print("forgotten")
        yield Step(maze[99])

    text = shown(make.failure(problem=replace(FIRE, trace=trace)))
    assert "note: the trace failed: " in text and "IndexError" in text
    assert "Replay" in text and "forgotten" not in text


def test_a_trace_that_hangs_costs_only_a_note(make, shown, monkeypatch):
    def trace(maze):
        while True:
            pass

    monkeypatch.setattr("stress.explain.story.TRACE_SECONDS", 0.05)
    text = shown(make.failure(problem=replace(FIRE, trace=trace)))
    assert "note: the trace did not finish" in text and "Replay" in text


def test_an_endless_trace_is_cut_short(make, shown):
    endless = replace(FIRE, trace=lambda maze: (Step(f"step {n}") for n in itertools.count()))
    text = shown(make.failure(problem=endless))
    assert "step 0" in text and "cut short" in text and text.count("\n") < 40


def test_a_pass_says_what_it_is_worth(make, shown):
    coverage = Coverage(
        distinct=20_000,
        saved=3,
        exhausted=("R=1,C=1", "R=2,C=1", "R=1,C=2", "R=1,C=3", "R=1,C=5"),
        largest="R=300,C=300",
        reached_maximum=False,
        families=("maze", "near", "open"),
        answers={"1 to 9": 1, "IMPOSSIBLE": 999},
        solver_from="R=40,C=40",
    )
    result = make.result(worst_seconds=0.25, worst_megabytes=31)
    assert shown(make.report(result, coverage=coverage)).splitlines()[2:] == [
        "Inputs      20,000 distinct, 3 of them saved cases",
        "Exhaustive  every input of R=1,C=1..3; R=1,C=5; R=2,C=1",
        "Largest     R=300,C=300",
        "Untested    the search ended before the maximum size",
        "Families    maze, near, open",
        "Answers     IMPOSSIBLE (>99%), 1 to 9 (<1%)",
        "Reference   from R=40,C=40 the solver answered, not the reference",
        "",
        "a.cpp: worst time 0.25 s of 1 s, memory 31 MB of 256 MB",
        "[AC] a.cpp: passed",
    ]
    brief = shown(make.report(result, coverage=coverage), verbose=False).splitlines()[2:-3]
    assert [line.split()[0] for line in brief] == ["Inputs", "Largest", "Untested", "Reference"]


def test_a_pass_with_no_reference_says_that_no_answer_was_checked(make, shown):
    report = make.report(make.result(), problem=Problem(None), coverage=Coverage(5))
    assert "only crashes and limits" in shown(report)


def test_a_pass_that_a_judge_would_reject_ends_by_saying_so(make, shown):
    text = shown(make.report(make.result(rejections=("line 1: a package line",))))
    assert "line 1: a package line" in text
    assert text.endswith("passed, but a judge would reject the file\n")


@pytest.mark.parametrize("fields", [{"interrupted": True}, {"cases": 0}])
def test_an_unfinished_run_never_reads_as_a_pass(make, shown, fields):
    text = shown(make.report(make.result(), coverage=Coverage(0), **fields))
    assert "pass" not in text and "AC" not in text and "seed 7" in text


def test_a_pass_cannot_hide_a_failure_above_it(make, shown):
    report = make.report(make.result(make.finding()), make.result(solution=Path("b.py")))
    assert shown(report).endswith("1 of 2 failed: a.cpp (WA)\n")


def test_replay_lists_every_case(make, shown):
    runs = (CaseRun("one", Verdict.AC, 0.012, 3), CaseRun("two", Verdict.WA, 0.5, 120))
    text = shown(make.report(make.result(make.finding(), runs=runs), command="replay"))
    assert re.search(r"AC +12 ms +3.0 MB +one\n +WA +0.50 s +120 MB +two\n", text)


def test_a_long_replay_lists_only_the_failures_unless_it_is_verbose(make, shown):
    runs = tuple(CaseRun(f"case{n}", Verdict.AC if n else Verdict.WA, 0.1, 3) for n in range(30))
    report = make.report(make.result(make.finding(), runs=runs), command="replay")
    assert "case0\n  29 of 30 cases passed" in shown(report, verbose=False)
    assert "case29" in shown(report)


def test_hunt_shows_growth_margin_and_the_worst_case(make, shown):
    growth = Growth("serpentine", ((1000, 0.006, 3), (10_000, 0.6, 4)), 2.0)
    result = make.result(make.finding("AC"), growth=(growth,), worst_seconds=0.6)
    result = replace(result, peaks=Peaks(result.finding, result.finding, None))
    text = shown(make.report(result, command="hunt"))
    for words in ("serpentine", "size^2.0", "10,000", "60% of the time limit", "Worst input"):
        assert words in text
    assert "Expected" not in text


def test_json_mode_leaves_standard_output_alone(make, capsys):
    use_stderr()
    try:
        show_report(make.failure())
    finally:
        use_stderr(False)
    out, err = capsys.readouterr()
    assert out == "" and "[WA]" in err


def test_a_broken_program_is_one_message_with_its_input(capsys):
    show_error(BrokenProgram("the reference [ref.py] crashed\x1b[0m", b"1 2\n"))
    message = "error: the reference [ref.py] crashed\\x1b[0m\n\nOn this input\n1 2\n"
    assert capsys.readouterr() == ("", message)
