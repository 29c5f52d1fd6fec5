import math
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from stress.built_in.reference.baek_chaewon import PROBLEM as BAEK_CHAEWON
from stress.built_in.reference.fire import PROBLEM as FIRE

from stress import Format, Grid, Int, Problem, Step, Tests, Tree
from stress.describe import pictures
from stress.describe.picture import GraphPicture
from stress.explain.page import report_page, suite_page
from stress.explain.page.graphs import draw_graph
from stress.explain.page.plot import plot_growth
from stress.export import report as suites
from stress.generate import Recipe
from stress.generate.drawn import draw
from stress.judge import Judgement
from stress.limits import Limits
from stress.load import Amendments, resolve
from stress.search.results import CaseRun, Growth, Peaks
from stress.verdict import Verdict

SCRIPT = "</script><script>document.title='ran'</script>'\"><img/src=x>"


def drawn_maze(page):
    return "".join(page.locator(".grid text").all_text_contents())


def test_the_keyboard_steps_through_a_playback(make, visit):
    page = visit(report_page(make.failure()))
    steps = list(FIRE.trace(4, 4, ["####", "#JF#", "#..#", "#..#"]))
    assert drawn_maze(page) == "#####JF##..##..#"
    for step in steps:
        page.keyboard.press("ArrowRight")
        assert page.inner_text(".caption") == step.caption
        assert drawn_maze(page) == "".join(step.grid)
        assert page.locator(".marked").count() == len(step.marks)
    page.keyboard.press("ArrowLeft")
    assert page.inner_text(".caption") == steps[-2].caption
    page.keyboard.press("Home")
    assert drawn_maze(page) == "#####JF##..##..#"
    page.keyboard.press("Space")
    page.get_by_text(steps[1].caption).wait_for()


def test_a_graph_plays_back_labels_on_its_vertices(make, visit):
    roads = b"3 2 1\n1 2 5\n2 3 7\n3\n"
    page = visit(report_page(make.failure(problem=BAEK_CHAEWON, input=roads)))
    assert page.locator(".weight").all_text_contents() == ["5", "7"]
    page.get_by_label("Next step").click()
    assert page.locator(".label").all_text_contents() == ["0", "5", "12"]


def test_a_script_tag_from_anywhere_stays_text(make, visit):
    data = SCRIPT.encode()
    finding = replace(make.finding(actual=data, stderr=data, detail=SCRIPT), origin=SCRIPT)
    result = make.result(
        finding,
        solution=Path(SCRIPT + "\udcff"),
        warnings=(SCRIPT,),
        runs=(CaseRun(SCRIPT, Verdict.WA, 0, 0),),
        growth=(Growth(SCRIPT, ((1, 0, 0),), None),),
        peaks=Peaks(finding, finding, SCRIPT),
    )
    problem = replace(FIRE, title=SCRIPT, trace=lambda maze: [Step(SCRIPT)])
    page = visit(report_page(make.report(result, problem=problem, notices=(SCRIPT,))))
    page.get_by_label("Next step").click()
    assert page.inner_text("mark.wrong") == page.inner_text(".caption") == SCRIPT
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert page.title() == "fire · stress fuzz"


def test_the_theme_is_switched_and_survives_a_reload(make, visit):
    page = visit(report_page(make.failure()))

    def brightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0])

    assert brightness() > 200
    page.press("#theme", "Enter")
    page.reload()
    assert brightness() < 50
    page.press("#theme", "Space")
    assert brightness() > 200


def test_the_matrix_has_a_cell_for_each_test_and_solution(make, visit):
    def row(name, standing, *cells):
        role = suites.Role.KNOWN_WRONG
        return suites.SolutionRow(Path(name), name, role, standing, Verdict.WA, Limits(), cells)

    passed, failed = Judgement(Verdict.AC), Judgement(Verdict.WA)
    tests = tuple(suites.TestRow(name, "sample", "", "R=1", "1") for name in ("1", "2", SCRIPT))
    solutions = (
        row("caught.py", suites.Standing.FAILS, passed, failed, None),
        row("lucky.py", suites.Standing.SURVIVES, passed, passed, passed),
    )
    suite = suites.SuiteReport(
        *("score", make.assignment(), 1, 2.0, tests, solutions, Path("cases")),
        mutation=suites.Mutation(Path("lucky.py"), 9, (suites.MutantSurvivor(3, "a < b", SCRIPT),)),
        missing=(suites.MissingCase(("lucky.py",), b"1 2\nJF\n", "seed 3", "R=1,C=2"),),
    )
    page = visit(suite_page(suite))
    assert page.locator(".matrix td").all_text_contents() == ["·", "WA", "", "·", "·", "·"]
    assert page.inner_text(".conclusion") == "1 of 2 known-wrong solutions passed: lucky.py"
    assert "8 of 9" in page.inner_text("main")
    assert drawn_maze(page) == "JF"
    assert page.locator("script").count() == 1


def test_a_large_input_is_summarized(make):
    maze = b"1000 1000\nJ" + b"." * 999 + b"\n" + (b"." * 1000 + b"\n") * 999
    html = report_page(make.failure("TLE", input=maze))
    assert "1,000 × 1,000, the top left corner" in html
    assert len(html) < 500_000


def test_each_test_of_a_multi_test_input_plays_on_its_own_grid(make):
    count, side = Int("T", 1, 3), Int("N", 1, 3)
    several = Format(count, Tests("tests", count, side, Grid("g", side, side, ".x")))
    problem = Problem(several, trace=lambda N: [Step(f"side {N}", marks=[(0, 0)])])
    html = report_page(make.failure(problem=problem, input=b"2\n1\nx\n2\n..\n.x\n"))
    _, first, second = html.split("<figure")
    assert "side 1" in first and "1 × 1" in first
    assert "side 2" in second and "2 × 2" in second


@pytest.mark.parametrize(
    "edges",
    [
        [],
        [(1, 2), (2, 1), (1, 2), (3, 3), (3, 3)],
        [(child // 2, child) for child in range(2, 9)],
        [(vertex, vertex + 1) for vertex in range(1, 8)],
        list(combinations(range(1, 9), 2)),
    ],
)
def test_vertices_never_overlap_and_no_weight_hides_another(edges):
    drawing = draw_graph(GraphPicture("g", range(1, 9), edges, [7] * len(edges), True, False, {}))
    boxes = [vertex.box for vertex in drawing.vertices]
    assert len(boxes) == 8 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    weights = [edge.weight_at for edge in drawing.edges]
    assert len(weights) == len(edges) and all(abs(a - b) > 4 for a, b in combinations(weights, 2))


@pytest.mark.parametrize("upward", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_tree_hangs_from_its_root(seed, upward):
    n = Int("N", 6, 6)
    root = Int("R", 2, n)
    description = Format(n, root, Tree("tree", n, root=root, upward=upward))
    values = draw(description, Recipe(seed))
    drawing = draw_graph(*pictures(description, values))
    top, second, *_ = sorted(drawing.vertices, key=lambda vertex: vertex.box.centre.imag)
    assert top.number == values["R"] and top.box.centre.imag < second.box.centre.imag


def test_a_tree_that_is_both_deep_and_wide_lies_on_its_side():
    broom = [(min(vertex - 1, 14), vertex) for vertex in range(2, 23)]
    drawing = draw_graph(GraphPicture("g", range(1, 23), broom, None, False, True, {}))
    assert drawing.size.real > drawing.size.imag


def test_a_drafted_problem_has_its_title_and_its_marked_sentences(make, tmp_path):
    statement = tmp_path / "task.md"
    statement.write_text(
        "# Moon walk\n## Input\nThe only line contains an integer n (1 ≤ n ≤ 9). It is guaranteed "
        "that the <moon is full.\n## Output\nPrint n.\n## Sample Input\n```\n3\n```\n"
        "## Sample Output\n```\n3\n```\n",
        encoding="utf-8",
    )
    assignment = resolve(None, Amendments(statement=statement))
    html = report_page(replace(make.failure(input=b"3\n"), assignment=assignment))
    assert "<h1>Moon walk</h1>" in html
    assert re.search(r">read<.*\s*<dd>The only line", html)
    assert re.search(r">unread<.*\s*<dd>It is guaranteed that the &lt;moon", html)


def test_a_power_law_is_plotted_as_a_straight_line_through_the_limit():
    points = tuple((size, size**2 / 1e6, 1) for size in (100, 1000, 10_000))
    plot = plot_growth([Growth("path", points, 2.0)], limit=1)
    (x0, y0, _), (x1, y1, _), (x2, y2, _) = plot.curves[0].points
    assert math.isclose((y1 - y0) / (x1 - x0), (y2 - y1) / (x2 - x1), rel_tol=0.01)
    assert y2 < y1 == plot.limit_y < y0
