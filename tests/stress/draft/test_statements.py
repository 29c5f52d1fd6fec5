"""Statements of our own, in the styles of five judges."""

from pathlib import Path

import pytest

from stress.draft import Reach, Sample, draft
from stress.draft.statement.maths import plain_maths
from stress.errors import StressError

STATEMENTS = Path(__file__).with_name("statements")


def drafted(name):
    return draft((STATEMENTS / name).read_text(encoding="utf-8"))


def statement(block, *constraints, samples=()):
    examples = "".join(f"## Sample Input\n```\n{text}\n```\n" for text in samples)
    listed = "".join(f"- {each}\n" for each in constraints)
    return f"## Constraints\n{listed}\n## Input\n```\n{block}\n```\n{examples}"


DESCRIPTIONS = {
    "lanterns.html": """
N = Int("N", 1, 2 * 10**5)
Q = Int("Q", 1, 2 * 10**5)
A = List("A", N, Int("A_i", 0, 10**9))
L = Int("L", 1, N)
R = Int("R", L, N)
queries = Rows("queries", Q, L, R)
INPUT = Format(Line(N, Q), Line(A), queries)
""",
    "shelves.html": """
t = Int("t", 1, 10**4)
n = Int("n", 1, 2 * 10**5)
k = Int("k", 1, n)
w = List("w", n, Int("w_i", -(10**9), 10**9))
tests = Tests("tests", t, Line(n, k), Line(w), total={n: 2 * 10**5})
INPUT = Format(Line(t), tests)
""",
    "ferries.html": """
n = Int("n", 2, 100_000)
c = Int("c", 1, 1000)
tree = Tree("tree", n, weight=c)
INPUT = Format(Line(n), tree)
""",
    "tunnels.txt": """
n = Int("n", 1, 10**5)
m = Int("m", 0, 2 * 10**5)
edges = Graph("edges", n, m)
INPUT = Format(Line(n, m), edges)
""",
    "garden.txt": """
N = Int("N", 1, 1000)
M = Int("M", 1, 1000)
a = Grid("a", N, M, ".*")
b = List("b", N, Int("b_i", 1, 1_000_000))
INPUT = Format(Line(N, M), a, Line(b))
""",
    "stones.md": """
N = Int("N", 2, 100)
K = Int("K", 1, N - 1)
X = List("X", N, Int("X_i", 1, 10**9), distinct=True, sorted=True)
S = String("S", N, "ox")
INPUT = Format(Line(N, K), Line(X), Line(S))
""",
    "pairs.txt": """
N = Int("N", 2, 2 * 10**5)
A = List("A", N, Int("A_i", 1, 10**9))
INPUT = Format(Line(N), Line(A))
""",
}


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_a_statement_is_read_with_no_guess(name):
    found = drafted(name)
    assert found.description == DESCRIPTIONS[name].lstrip()
    assert (found.guesses, found.not_understood, len(found.samples)) == ((), (), 1)


def test_flattened_powers_are_raised_and_named():
    found = drafted("tickets.txt")
    assert 'p = List("p", n, Int("p_i", 1, 10**9), distinct=True)' in found.description
    assert [guess[:14] for guess in found.guesses] == ["105 means 10^5", "109 means 10^9"]


def test_105_stays_where_the_statement_has_real_exponents():
    found = draft(statement("A B", "1 ≤ A ≤ 105", "1 ≤ B ≤ 10^5", samples=["3 4"]))
    assert 'Int("A", 1, 105)' in found.description


def test_105_is_raised_where_a_sample_exceeds_it():
    found = draft(statement("A B", "1 ≤ A ≤ 105", "1 ≤ B ≤ 10^5", samples=["300 4"]))
    assert 'Int("A", 1, 10**5)' in found.description


def test_limits_tolerance_and_answers_are_read():
    lanterns, shelves, ferries = map(drafted, ["lanterns.html", "shelves.html", "ferries.html"])
    assert (lanterns.remarks.seconds, lanterns.remarks.megabytes) == (3, 1024)
    assert (ferries.remarks.checker, ferries.samples[0].answer) == ("float:1e-7", "6.0")
    assert shelves.remarks.several_answers and not lanterns.remarks.several_answers
    assert drafted("pairs.txt").samples[0].answer == "1"


def test_an_interactive_statement_gives_an_interactor_to_fill_in():
    found = draft("This is an interactive problem. Guess x (1 ≤ x ≤ n ≤ 99) in 7 queries.")
    assert "def interact(solution, x, n):" in found.problem_file({})


def test_several_answers_give_a_checker_to_fill_in():
    text = drafted("shelves.html").problem_file({})
    assert 'tests = values["tests"]' in text and "checker=check" in text


LIST, PAIRS = "N\nA_1 ... A_N", "N M\nu_1 v_1\n:\nu_M v_M"


@pytest.mark.parametrize(
    ("block", "sentences", "legal", "illegal"),
    [
        ("H W", ["1 <= H, W", r"H \times W \le 20"], "4 5", "3 7"),
        ("A B C", ["0 ≤ A, B ≤ 9", "A + B ≤ C ≤ 30"], "4 5 9", "4 5 8"),
        ("K N", ["1 ≤ K < N ≤ 1,000"], "999 1000", "5 5"),
        ("x", ["|x| ≤ 5"], "-5", "-6"),
        ("A B", ["A and B are integers between 1 and 9 (inclusive).", "A ≠ B"], "9 1", "2 2"),
        ("N", ["2 ≤ N ≤ 99", "N is even."], "98", "97"),
        ("P", ["2 ≤ P ≤ 99", "P is a prime."], "97", "91"),
        ("S", ["1 ≤ |S| ≤ 3", "S consists of `0` and `1`."], "011", "012"),
        ("S", ["S is `AC` or `WA`."], "WA", "CA"),
        (LIST, ["1 ≤ N ≤ 9", "A is a permutation of (1, 2, ..., N)."], "2\n2 1", "2\n1 1"),
        (LIST, ["1 ≤ N, A_i ≤ 9", "A_i ≠ A_j (i ≠ j)"], "2\n2 9", "2\n9 9"),
        (LIST, ["1 ≤ N, A_i ≤ 9", "A_1 + ... + A_N ≤ 10"], "2\n1 9", "2\n2 9"),
        (LIST, ["1 ≤ N, A_i ≤ 9", "A_i ≥ A_{i+1}"], "2\n9 1", "2\n1 9"),
        (LIST, ["1 ≤ N ≤ 9", "A_i는 10보다 작은 음이 아닌 정수이다."], "1\n0", "1\n10"),
        (
            PAIRS,
            ["2 ≤ N ≤ 9", "1 ≤ M ≤ 9", "1 ≤ u_i < v_i ≤ N", "The graph is simple and connected."],
            "3 2\n1 2\n1 3",
            "3 2\n2 1\n1 3",
        ),
        (
            PAIRS,
            ["1 ≤ N, M, u_i, v_i ≤ 9", "If i ≠ j, u_i ≠ u_j or v_i ≠ v_j."],
            "1 2\n1 2\n1 3",
            "1 2\n1 2\n1 2",
        ),
        (
            PAIRS,
            ["1 ≤ N, M, u_i, v_i ≤ 9", "If i ≠ j, then {u_i, v_i} ≠ {u_j, v_j}."],
            "1 2\n1 2\n1 3",
            "1 2\n1 2\n2 1",
        ),
        (
            "N\nu_1 v_1 c_1 d_1\n:\nu_{N-1} v_{N-1} c_{N-1} d_{N-1}",
            ["2 ≤ N ≤ 9", "1 ≤ u_i, v_i, c_i, d_i ≤ N", "The graph is a tree."],
            "3\n1 2 1 1\n3 2 1 1",
            "3\n1 2 1 1\n2 1 1 1",
        ),
        (
            LIST + "\nB_1 ... B_N",
            ["1 ≤ N ≤ 9", "1 ≤ A_i, B_i ≤ 99", "A_1, ..., A_N, B_1, ..., B_N are all different."],
            "2\n1 2\n3 4",
            "2\n1 2\n3 1",
        ),
        (
            "H W\nc_{1,1}...c_{1,W}\n:\nc_{H,1}...c_{H,W}",
            ["1 ≤ H, W ≤ 9", "c_{i,j} is `.`, `#` or `S`.", "There is exactly one `S`."],
            "1 2\nS#",
            "1 2\nSS",
        ),
    ],
)
def test_a_constraint_is_understood(block, sentences, legal, illegal):
    found = draft(statement(block, *sentences, samples=[legal]))
    assert (found.not_understood, found.guesses) == ((), ())
    with pytest.raises(StressError):
        found.format.parse(illegal + "\n")


PROSE = {
    "kinds of query": (
        "The first line has integers n and q (1 ≤ n, q ≤ 99).\n"
        "Each of the next q lines has one of these formats:\n"
        "1 l r (1 ≤ l ≤ r ≤ n) — a sum.\n2 x (0 ≤ x ≤ 5) — a change.",
        "3 2\n1 2 3\n2 0",
        "3 1\n2 6",
    ),
    "a list of lines": (
        "The input consists of:\nOne line with an integer $n$ ($1 \\le n \\le 20$).\n"
        "$n$ lines, each with two integers $a$ and $b$ ($0 \\le a < b \\le 99$).",
        "1\n0 99",
        "1\n5 5",
    ),
    "a length that is not printed": (
        "The only line has a string of n characters. It consists of lowercase letters.\n"
        "Constraints\n2 ≤ n ≤ 4",
        "abzz",
        "a",
    ),
    "a range of lengths": (
        "The only line has a word s consisting of between 2 and 12 uppercase letters.",
        "AZ",
        "A2",
    ),
    "a count that the sample has in two values": (
        "The first line has n and m (1 ≤ n, m ≤ 9). The next 3n lines have one x (0 ≤ x ≤ 5) each.",
        "2 2\n0\n1\n5\n0\n3\n4",
        "1 2\n0\n1\n5\n0",
    ),
    "a table that the sample has one line of": (
        "The first line has k and q (1 ≤ k, q ≤ 9). The next q lines have a and b (1 ≤ a, b ≤ 99).",
        "2 1\n30 20",
        "2 2\n30 20",
    ),
    "symbols that are words": (
        "The only line has HP, ATK, DEF and n (1 ≤ HP, ATK, DEF, n ≤ 50).",
        "4 5 1 2",
        "4 5 51 2",
    ),
    "an equation that explains": (
        "The first line has n (1 ≤ n ≤ 9). The second line has c1, ..., cn (5 ≤ ci ≤ 99)."
        " The third line has n integers d1, ..., dn (0 ≤ di ≤ 1), where di = 0 means a free seat.",
        "3\n7 50 9\n0 1 1",
        "3\n7 50 9\n0 1 2",
    ),
    "two lines in one sentence": (
        "The first two lines have a word each. The words consist only of lowercase letters, "
        "and are between 2 and 7 characters long.",
        "abc\nzz",
        "abc\nz",
    ),
    "words that follow a bound in its brackets": (
        "The only line has n and c (1 ≤ n ≤ 9, 1 ≤ c ≤ 99, n and c are integers).",
        "2 50",
        "2 100",
    ),
    "columns that share a letter": (
        "The first line has n (1 ≤ n ≤ 9). "
        "The next n lines have x_1 and x_2 (0 ≤ x_1 ≤ x_2 ≤ 99, x_2 - x_1 ≤ 50).",
        "3\n9 30\n4 4\n0 2",
        "1\n30 9",
    ),
    "a symbol that is named just before its bounds": (
        "The only line has r and c, 1 ≤ r, c ≤ 99.",
        "20 30",
        "30 100",
    ),
    "subscripts that look like a doubled formula": (
        "The only line has x_1 and x_2 (1 ≤ x_1 ≤ x_2 ≤ 99).",
        "9 30",
        "30 9",
    ),
    "a first test whose lists have one item": (
        "The first line has the number of test cases t (1 ≤ t ≤ 9). A test starts with n "
        "(1 ≤ n ≤ 9). The second line has a1, ..., an (0 ≤ ai ≤ 99). "
        "The third line has b1, ..., bn (0 ≤ bi ≤ 99).",
        "3\n1\n70\n0\n1\n0\n70\n4\n20 30 20 50\n70 70 9 70",
        "1\n2\n70\n0",
    ),
    "an exact count that is odd": (
        "The first line has n (1 ≤ n ≤ 9). "
        "The next line has exactly 2n + 1 integers r_i (0 ≤ r_i ≤ 99).",
        "2\n7 0 7 50 3",
        "2\n7 0 7 50",
    ),
    "different things that are only counted": (
        "The only line has n and k (1 ≤ k ≤ n ≤ 9): the number of different coins, and of boxes.",
        "4 4",
        "4 5",
    ),
    "digits that are listed": (
        "The only line has a string s (1 ≤ |s| ≤ 9). It consists only of digits 0 and 1.",
        "011",
        "012",
    ),
    "a count that is named before its line": (
        "The first line has n. n is at most 50.\nThe second line has the weights. "
        "They are between 1 and 900.\nThe third line has k (1 ≤ k ≤ n).",
        "3\n70 8 70\n2",
        "1\n901\n1",
    ),
    "unquoted symbols": (
        "The first line has integers n and m (1 ≤ n, m ≤ 9). Then there are n lines of m "
        "characters. Each character is . (floor), # (wall) or A (start). There is exactly one A.",
        "1 3\nA.#",
        "1 3\nAA#",
    ),
}


@pytest.mark.parametrize(("words", "legal", "illegal"), PROSE.values(), ids=PROSE)
def test_an_input_section_in_words_is_understood(words, legal, illegal):
    found = draft(f"Input\n{words}\nSample Input\n{legal}\n")
    assert (found.not_understood, found.guesses) == ((), ())
    with pytest.raises(StressError):
        found.format.parse(illegal + "\n")


def test_words_that_share_their_brackets_with_a_bound_are_not_lost():
    found = draft("Input\nThe only line has n (2 ≤ n ≤ 99, n is squarefree).", [Sample("", "6")])
    assert found.leans_on(b"4\n").unread


def test_a_spare_number_bounds_a_value_in_any_language():
    line = "Jokainen luku on korkeintaan 500."
    found = draft(
        f"Input\nRivillä on n (1 ≤ n ≤ 9). Sitten n lukua. {line}", [Sample("", "2\n7 40")]
    )
    assert 'Int("a_i", 7, 500)' in found.description
    assert line in found.leans_on(b"1\n500\n").unread


def test_a_number_that_bounds_one_value_is_not_spare_for_another():
    text = (
        "Input\nThe first line has n (1 ≤ n ≤ 9). The second line has the n weights. "
        "No weight is above 500. The third line has the price."
    )
    found = draft(text, [Sample("", "2\n7 40\n6")])
    assert found.description.count("500") == 1


def test_a_length_that_many_words_share_is_no_guessed_bound():
    text = "Input\nThe first line has n (1 ≤ n ≤ 9). The next n lines have lowercase letters."
    assert draft(text, [Sample("", "2\nabcdef\nzzzzzz")], reach=Reach.WIDE).guessed_bounds
    words = Sample("", "4\nabcdef\nzzzzzz\nqwerty\nbanana")
    assert not draft(text, [words], reach=Reach.WIDE).guessed_bounds


def test_a_table_of_three_lines_is_no_rival_of_three_lines():
    text = "Input\nThe first line has n (1 ≤ n ≤ 99). Three lines follow, with n integers each."
    sample = Sample("", "7\n" + "11 25 12 40 40 13 19\n" * 3)
    assert not draft(text, [sample]).has_rivals


def test_bars_around_signed_and_unsigned_columns_end_in_no_traceback():
    text = "Input\nThe only line has b_1, b_2 and b_3 (1 ≤ |b_i| ≤ 9)."
    assert draft(text, [Sample("", "4 -2 1")]).format.parse("4 -2 1\n")


def test_a_symbol_before_a_number_is_no_product():
    text = "Input\nThe only line has the constant x 0 ≤ x ≤ 1023 and y (1 ≤ y ≤ 9)."
    assert draft(text, [Sample("", "4 2")]).format.parse("1023 9\n")


def test_an_exponent_may_have_groups_of_digits():
    assert plain_maths("10^{100 000}") == "10^{100000}"


def test_columns_with_no_bound_rise_with_the_number_that_exceeds_them():
    text = "Input\nThe first line has n and m (1 ≤ n, m ≤ 500). The next m lines have a road each."
    found = draft(text, [Sample("", "6 3\n1 5\n4 4\n6 2")], reach=Reach.WIDE)
    assert found.format.parse("500 1\n500 1\n") and not found.guessed_bounds
    assert found.leans_on(b"500 1\n500 1\n").guesses


def test_a_layout_from_words_alone_is_a_guess_until_the_reference_reads_it():
    text = (
        "Input\nThe first line has the number of test cases t (1 ≤ t ≤ 9). "
        "The first line of a test has n (1 ≤ n ≤ 9). "
        "The next n lines have s (-5 ≤ s ≤ 5): you lose |s| coins."
    )
    found = draft(text)
    assert (
        found.leans_on(b"1\n1\n-5\n")
        .guesses[0]
        .endswith("words: t; t tests of (n; n lines of (s))")
    )
    assert not draft(text, layouts=found.layouts).leans_on(b"1\n1\n-5\n")


def test_a_bound_on_a_value_that_was_not_found_is_named():
    found = draft(statement("A", "1 ≤ A ≤ 9", "1 ≤ n ≤ 500", samples=["3"]))
    assert found.not_understood == ("1 <= n <= 500",)


def test_numbers_that_look_binary_stay_numbers_where_they_are_bounded():
    found = draft(statement("A_1 A_2", "1 ≤ A_1, A_2 ≤ 100", samples=["11 5", "100 7"]))
    assert 'Int("A_1", 1, 100)' in found.description


def test_later_blocks_give_the_kinds_of_query():
    text = statement("Q\nquery_1\n:\nquery_Q", "1 ≤ Q ≤ 9", "1 ≤ x ≤ 5")
    found = draft(text + "```\n1 x\n```\n```\n2\n```\n")
    assert found.format.parse("2\n1 5\n2\n")["queries"] == [(1, 5), (2,)]


def test_kinds_of_query_that_share_a_letter_are_bounded_apart():
    text = statement("Q\nquery_1\n:\nquery_Q", "1 ≤ Q ≤ 9", "1 ≤ l ≤ r ≤ 9")
    found = draft(text + "```\n1 l r\n```\n```\n2 l r\n```\n", [Sample("", "2\n1 8 9\n2 1 2")])
    assert (found.not_understood, found.guesses) == ((), ())


def test_a_picture_of_one_of_several_datasets_yields_to_the_samples():
    text = "The input has several datasets.\n" + statement("A B", samples=["1 2\n30 40\n5 6\n7 9"])
    assert draft(text).format.parse("1 2\n30 40\n5 6\n7 9\n")


def test_a_table_that_is_empty_in_every_sample_is_drafted():
    found = draft(statement(PAIRS, "0 ≤ N, M ≤ 9", "1 ≤ u_i, v_i ≤ 9", samples=["3 0"]))
    assert found.format.parse("3 1\n1 9\n")


def test_what_samples_suggest_is_kept_only_beside_a_sentence_not_understood():
    bounds, sample = ["1 ≤ N ≤ 9", "1 ≤ A_i ≤ 99"], ["3\n10 20 40"]
    assert "sorted" not in draft(statement(LIST, *bounds, samples=sample)).description
    odd = "Each A_i divides the next."
    found = draft(statement(LIST, *bounds, odd, samples=sample))
    assert "sorted=True" in found.description
    assert found.not_understood == ("Each A_{i} divides the next.",)


@pytest.mark.parametrize(
    ("sample", "words"),
    [("3\n1 2", r"N; A\[N\]\nline 2, '1 2': expected 3"), ("1\n10", "breaks A <= 9")],
)
def test_a_sample_that_contradicts_the_statement_is_refused(sample, words):
    with pytest.raises(StressError, match=f"(?s)1.in contradicts.*{words}"):
        draft(statement(LIST, "1 ≤ N, A_i ≤ 9"), [Sample("1.in", sample)])


def test_a_reading_of_the_words_that_a_sample_breaks_is_dropped():
    text = "Input\nThe only line has integers n and k (1 ≤ n ≤ 5, 0 ≤ k ≤ 7).\n"
    found = draft(text, [Sample("1.in", "5 8")])
    assert found.format.parse("5 8\n") and found.leans_on(b"4 1\n").unread


@pytest.mark.parametrize("piece", ["<p>a</p>", "# Input\n"])
def test_a_statement_with_too_much_markup_is_refused(piece):
    with pytest.raises(StressError, match="past the limit"):
        draft(piece * 30_000)


def test_a_statement_with_no_format_names_its_nearest_line():
    with pytest.raises(StressError, match="nearest line is 'It is a poem"):
        draft("Input\nIt is a poem.\nOutput\nIts metre.\n")


@pytest.mark.parametrize("bound", ["__import__('os').getpid()", "9^{9^{9^{9}}}", "(" * 500])
def test_a_bound_that_is_no_plain_arithmetic_is_not_understood(bound):
    found = draft(statement("N", f"1 ≤ N ≤ {bound}", samples=["4"]))
    assert len(found.not_understood) == 1
    assert 'Int("N", 1, 4)' in found.description


@pytest.mark.parametrize("macro", [r"\href{a}{b}", r"\sqrt", r"\item[", r"\mathbb", r"\title"])
def test_a_macro_without_its_arguments_hides_no_bound(macro):
    assert plain_maths(rf"$1 \le n \le 9$ {macro}").startswith("1 <= n <= 9")
