"""The page as a browser lays it out: every text can be read, and every control can be used."""

import shlex
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from stress.built_in.reference.baek_chaewon import PROBLEM as BAEK_CHAEWON

from stress import Format, Graph, Int, Line, List, Points, Polygon, Problem, Tree
from stress.explain.page import report_page, suite_page
from stress.export import report as suites
from stress.generate import Recipe
from stress.generate.drawn import draw
from stress.judge import Dialogue, Judgement, Side, Utterance, flaky
from stress.limits import Limits
from stress.search.results import Growth, Peaks
from stress.verdict import Verdict

N, M, BIG = Int("N", 3, 100), Int("M", 1, 200), Int("x", 1, 10**9)
TREE = Problem(Format(N, List("a", N, BIG), Tree("tree", N, weight=Int("w", 1, 1000))))
TANGLE = Graph("g", N, M, weight=BIG, directed=True, loops=True, repeats=True)
HUDDLE = Points("queries", N, Int("q", 0, 1), distinct=False)
PICTURED = {
    "tree": (TREE, {"N": 19}),
    "playback": (BAEK_CHAEWON, {"N": 15, "M": 25}),
    "tangle": (Problem(Format(Line(N, M), TANGLE)), {"N": 7, "M": 20}),
    "polygon": (Problem(Format(N, Polygon("fence", N, Int("x", -50, 50)))), {"N": 10}),
    "huddle": (Problem(Format(N, Polygon("fence", 3, BIG), HUDDLE)), {"N": 12}),
    "points": (Problem(Format(N, Points("stars", N, BIG))), {"N": 30}),
}
#: The size on the screen and the box of each text in a picture.
TEXTS = """[...document.querySelectorAll("svg text")].filter(text => text.textContent).map(text => {
    const {left, right, top, bottom} = text.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    return {text: text.textContent, size, left, right, top, bottom};
})"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


#: Whether each of the elements lies inside the window and inside every box that scrolls.
IN_VIEW = """selector => [...document.querySelectorAll(selector)].map(element => {
    const inner = element.getBoundingClientRect();
    const outer = element.closest(".stage, .scroll, pre").getBoundingClientRect();
    return inner.left >= outer.left - 1 && inner.right <= Math.min(outer.right + 1, innerWidth)
        && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
})"""


def assert_in_view(page, selector):
    assert set(page.evaluate(IN_VIEW, selector)) == {True}


def assert_legible(page):
    """A picture is whole at first, and zooming in makes its text large enough."""
    if page.locator(".stage").count():
        assert_in_view(page, ".stage :is(rect, text, circle)")
        while min(each["size"] for each in page.evaluate(TEXTS)) < 11.9:
            page.get_by_label("Zoom in").press("Enter")
    texts = page.evaluate(TEXTS)
    assert texts and min(each["size"] for each in texts) >= 11.9
    for a, b in combinations(texts, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 2, (a, b)
    assert page.evaluate(OVERFLOW) <= 0


def drawn(problem, seed, pins):
    size = ",".join(f"{name}={value}" for name, value in pins.items())
    return draw(problem.input, Recipe.parse(seed, size))


def suite_of(make, tests=50):
    rows = [
        suites.TestRow(str(n), f"gen --seed {n} --size max --family half-of-#", "", "R=1", "1")
        for n in range(tests)
    ]
    cells = (Judgement(Verdict.AC),) * (tests - 1) + (Judgement(Verdict.WA),)
    name, role = "a_rather_long_name_of_a_solution.cpp", suites.Role.KNOWN_WRONG
    row = suites.SolutionRow(
        Path(name), name, role, suites.Standing.FAILS, Verdict.WA, Limits(), cells
    )
    return suites.SuiteReport("score", make.assignment(), 1, 2.0, rows, (row,), Path("x" * 90))


@pytest.mark.parametrize("kind", PICTURED)
def test_no_text_of_a_picture_is_small_or_covered(make, visit, kind):
    problem, pins = PICTURED[kind]
    for seed, width in enumerate((1280, 375, 1280)):
        values = drawn(problem, seed, pins)
        text = problem.input.write(values).encode()
        page = visit(report_page(make.failure(problem=problem, input=text)), width)
        page.keyboard.press("End")
        assert_legible(page)
        if kind == "tree":
            assert page.locator(".value").all_text_contents() == [f"a={x}" for x in values["a"]]
        if kind == "huddle":
            assert (page.locator("svg").count(), page.locator("svg text").count()) == (1, 15)
        if kind == "playback":
            assert any(page.locator(".label").all_text_contents())


def test_the_picture_follows_the_runner_through_a_long_maze(make, visit):
    rows = ["#" * 102, "#J" + "." * 100, "#" * 102, "F" + "#" * 101]
    page = visit(report_page(make.failure(input="\n".join(["4 102", *rows, ""]).encode())))
    assert_legible(page)
    is_in_view = """[...document.querySelectorAll(".marked")].map(cell => {
        const [inner, outer] = [cell, cell.closest(".stage")].map(e => e.getBoundingClientRect());
        return inner.left >= outer.left && inner.right <= outer.right;
    })"""
    for _ in range(7):
        for _ in range(14):
            page.keyboard.press("ArrowRight")
        assert set(page.evaluate(is_in_view)) == {True}


def test_a_star_fits_and_the_keyboard_reaches_every_part_once_it_is_zoomed(make, visit):
    star = "20 19 1\n" + "".join(f"1 {leaf} 1000\n" for leaf in range(2, 21)) + "3\n"
    html = report_page(make.failure(problem=BAEK_CHAEWON, input=star.encode()))
    assert_legible(page := visit(html, 360))
    page.locator(".stage").evaluate("stage => stage.scrollTo(0, 0)")
    page.locator(".stage").press("ArrowRight")
    page.wait_for_function("() => document.querySelector('.stage').scrollLeft > 0")
    page.get_by_label("Show the whole picture").press("Space")
    assert_in_view(page, ".stage rect")


def test_a_picture_that_is_scaled_down_leaves_room_for_the_input(make, visit):
    maze = "50 50\nJ" + "." * 49 + "\n" + ("." * 50 + "\n") * 49
    page = visit(report_page(make.failure(input=maze.encode())))
    picture, text = (page.locator(each).bounding_box() for each in ("svg", ".input"))
    assert text["x"] > picture["x"] + picture["width"]


def test_a_narrow_window_shows_the_marked_difference(make, visit):
    start = b"123456789 " * 14
    page = visit(report_page(make.failure(expected=start + b"1", actual=start + b"2")), 360)
    assert_in_view(page, "mark")


def test_an_input_is_shown_whole_and_copied_with_the_keyboard(make, visit):
    text = "".join(f"{n}\t \n" for n in range(61))
    page = visit(report_page(make.failure(problem=Problem(None), input=text.encode())))
    assert page.text_content(".input pre") == text
    page.evaluate(
        "window.copied = []; navigator.clipboard.writeText = async t => copied.push(t); 0"
    )
    for label in ("Copy the input", "Copy the replay command"):
        page.get_by_label(label).press("Space")
        page.get_by_label(label).get_by_text("Copied").wait_for()
    assert page.evaluate("copied") == [text, make.finding().replay_command]


def test_a_large_input_can_be_downloaded(make, visit):
    text = "123456\n" * 100_000
    page = visit(report_page(make.failure(problem=Problem(None), input=text.encode())))
    page.evaluate("""URL.createObjectURL = blob => {
        blob.text().then(text => { window.saved = text; document.body.id = "done"; });
        return "#";
    }; HTMLAnchorElement.prototype.click = () => {}; 0""")
    page.get_by_label("Download the input").press("Enter")
    page.locator("#done").wait_for()
    assert page.evaluate("saved") == text


def test_space_plays_and_does_not_repeat_the_last_button(make, visit):
    page = visit(report_page(make.failure()))
    page.get_by_label("Previous step").click()
    page.keyboard.press("Space")
    page.get_by_role("button", name="Pause").wait_for()
    assert not page.inner_text(".position").startswith("0")


def test_a_narrow_window_shows_the_whole_plot_and_the_whole_matrix(make, visit):
    points = tuple((10**power, 10**power / 1e6, 1) for power in range(7))
    peaks = Peaks(make.finding("AC"), make.finding("AC"), "max")
    result = make.result(growth=(Growth("shape=path+" * 5, points, 1.0),), peaks=peaks)
    assert_legible(page := visit(report_page(make.report(result, command="hunt")), 360))
    assert_in_view(page, "td")
    page = visit(suite_page(suite_of(make)), 375)
    assert_in_view(page, "td:not(:empty)")
    assert page.evaluate(OVERFLOW) <= 0
    edges = "[...document.querySelectorAll('.matrix td')].map(e => e.getBoundingClientRect().right)"
    assert len(rights := page.evaluate(edges)) == 50 and max(rights) <= 375


def test_each_run_of_a_flaky_result_has_its_verdict(make, visit):
    finding = make.finding()
    judgement = flaky(finding.judgement, Judgement(Verdict.AC, actual=b"3\n"))
    page = visit(report_page(make.report(make.result(replace(finding, judgement=judgement)))))
    for title, tone in (("One run WA", "wrong"), ("Another run AC", "right")):
        assert page.locator(".panel", has_text=title).locator("mark").get_attribute("class") == tone


def test_a_suite_says_what_the_terminal_says_with_whole_commands(make, visit):
    page = visit(suite_page(suite_of(make, 2)))
    assert page.inner_text(".conclusion") == "No survivor among 1 known-wrong solution"
    assert "every bound is reached" in page.inner_text("main")
    words = shlex.split(page.locator(".origin").first.inner_text(), comments=True)
    assert " ".join(words) == "stress gen fire --seed 0 --size max --family half-of-#"


def test_a_dialogue_shows_who_spoke_and_where_it_went_wrong(make, visit):
    sides = (Side.SOLUTION, Side.INTERACTOR)
    lines = [Utterance(n, side, b"? 1", 1) for n in range(1, 25) for side in sides]
    page = visit(report_page(make.failure(actual=b"", dialogue=Dialogue(tuple(lines), 0, 24))))
    assert page.locator(".by-solution").count() == page.locator(".by-interactor").count() == 24
    assert page.locator(".said:has(mark)").inner_text().startswith("24 solution")
    assert page.evaluate("document.querySelector('.said').parentNode.scrollTop") > 0
