"""One problem, as it reaches us in many languages and kinds of file."""

import io
import sys

import pytest
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from stress.draft import Sample, draft
from stress.errors import StressError
from stress.generate import Recipe, draw
from stress.load import load_draft, pasted_statement

SAMPLE = "3 7\n4 1 2\n"
EXPECTED = """n = Int("n", 1, 10**5)
k = Int("k", 0, 50)
a = List("a", n, Int("a_i", 0, 10**9))
INPUT = Format(Line(n, k), Line(a))
"""
N, K, A = r"$1 \le n \le 10^5$", r"$0 \le k \le 50$", r"$0 \le a_i \le 10^9$"
KOREAN = f"첫 줄에 배열 A의 크기 n({N})과 k({K})가 있다. 둘째 줄에 n개의 수 $a_i$({A})가 있다."
STATEMENTS = {
    "Korean": f"입력\n{KOREAN}",
    "Chinese": "## 输入格式\n第一行两个整数 $n,k$。第二行 $n$ 个整数 $a_i$。\n## 说明/提示\n"
    f"对于 $30\\%$ 的数据，$n \\le 9$。\n\n对于 $100\\%$ 的数据，{N}，{K}，{A}。",
    "Russian": f"Входные данные\nДаны $n$ и $k$ ({N}, {K}). Затем $n$ чисел $a_i$ ({A}).",
    "no known heading": f"Syöte\nEnsin $n$ ja $k$ ({N}, {K}).\nSitten luvut $a_i$ ({A}).",
    "TeX": "\\problemname{Sum}\n% $1 \\le n \\le 2$\n"
    f"\\begin{{Input}}\n\\item A line with $n$\n({N})"
    f" and $k$ ({K}).\n\\item A line with $n$ integers $a_i$ ({A}).\n\\end{{Input}}",
    "doubled": "Input\nA line has nn and kk (1≤n≤1051 \\le n \\le 10^5, 0≤k≤500 \\le k \\le 50).\n"
    "The next line has nn integers aia_i (0≤ai≤1090 \\le a_i \\le 10^9).",
    "doubled and flat": "Input\nA line has nn and kk (1≤n≤1051≤n≤105, 0≤k≤500≤k≤50).\n"
    "The next line has nn integers aiai (0≤ai≤1090≤ai≤109).",
}


@pytest.mark.parametrize("text", STATEMENTS.values(), ids=STATEMENTS)
def test_the_formulas_give_the_bounds(text):
    assert draft(text, [Sample("", SAMPLE)]).description == EXPECTED


@pytest.fixture
def loaded(tmp_path):
    def loaded(data):
        (tmp_path / "statement").write_bytes(data)
        (tmp_path / "1.in").write_text(SAMPLE)
        return load_draft(tmp_path / "statement", tmp_path / "1.in")

    return loaded


@pytest.mark.parametrize("encoding", ["cp949", "gb18030", "utf-16"])
def test_a_page_is_read_in_the_encoding_that_it_declares(loaded, encoding):
    page = f'<meta charset="{encoding}"><h2>입력</h2><p>{KOREAN}</p>'
    assert loaded(page.encode(encoding)).description == EXPECTED


def test_text_in_an_unknown_encoding_is_refused(loaded):
    with pytest.raises(StressError, match="UTF-8"):
        loaded(STATEMENTS["Korean"].encode("cp949"))


def pdf(*lines):
    writer, text, file = PdfWriter(), StreamObject(), io.BytesIO()
    page = writer.add_blank_page(600, 200)
    font = DictionaryObject({NameObject("/BaseFont"): NameObject("/Helvetica")})
    fonts = DictionaryObject({NameObject("/F"): font})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    shown = "".join(f"({line}) Tj 0 -20 Td " for line in lines)
    text.set_data(f"BT /F 9 Tf 9 180 Td {shown}ET".encode())
    page.replace_contents(text)
    writer.write(file)
    return file.getvalue()


def test_a_pdf_is_read_if_it_has_text(loaded):
    first = "A line has n and k (1 <= n <= 105, 0 <= k <= 50)."
    second = "The next line has n integers ai (0 <= ai <= 109)."
    assert loaded(pdf("Input", first, second)).description == EXPECTED
    for data, cause in {pdf(): "no text", b"%PDF\xff": "cannot be read"}.items():
        with pytest.raises(StressError, match=cause):
            loaded(data)


def test_a_paste_is_kept_as_a_file(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Input\n")))
    assert pasted_statement().read_bytes() == b"Input\n"


def test_usaco_names_its_files_and_ends_with_credits():
    found = draft(
        "Count N cows (N ≤ 50,000).\nINPUT FORMAT (file cows.in):\nOne line has N.\n"
        "OUTPUT FORMAT (file cows.out):\nThe count.\nSAMPLE INPUT:\n3\nSAMPLE OUTPUT:\n2\n"
        "Problem credits: nobody\n"
    )
    assert (found.remarks.files, found.samples[0].answer) == (("cows.in", "cows.out"), "2")
    assert found.format.parse("50000\n")


def test_a_page_gives_its_title_samples_and_limits_wherever_they_stand():
    found = draft(
        "<div>Login — Dark mode</div><h1>Sum</h1><p>Input</p><p>A line has n (1 ≤ n ≤ 9).</p>"
        "<p>Example</p><p>Input:<br><code>3</code></p><p>Output:<br><code>6</code></p>"
        "<p>CPU Time limit 4 seconds</p>"
    )
    assert (found.title, found.samples[0].answer, found.remarks.seconds) == ("Sum", "6", 4)


@pytest.mark.parametrize("bound", ["1 <n< 9", '<script type="math/tex">1<n<9</script>'])
def test_a_less_than_sign_before_a_letter_is_no_tag(bound):
    page = f"<h2>Input</h2><p>A line has n ({bound}).</p>"
    assert 'Int("n", 2, 8)' in draft(page, [Sample("", "3\n", "6")]).description


def test_a_sample_whose_spaces_were_tidied_loses_its_answer():
    assert draft(None, [Sample("", "red  fox\n", "8")]).samples[0].answer is None


def test_what_a_sentence_supposes_is_no_rule():
    text = "Input\nA line has t (-9 ≤ t ≤ 9). If t > 0, you gain |t| coins."
    assert draft(text, [Sample("", "5"), Sample("", "-2")]).format.parse("-9\n")


def test_tests_of_one_line_share_their_total():
    text = (
        "Input\nThe first line has the number of test cases t (1 ≤ t ≤ 99).\n"
        "Each test is a line with n (1 ≤ n ≤ 500). The sum of n does not exceed 500."
    )
    assert "total={n: 500}" in draft(text, [Sample("", "3\n5\n2\n8")]).description


def test_a_matrix_of_distances_keeps_its_diagonal_and_its_symmetry():
    text = "Input\nThe first line has n (2 ≤ n ≤ 9). Then n lines have n integers d (0 ≤ d ≤ 99)."
    found = draft(text, [Sample("", "3\n0 5 7\n5 0 9\n7 9 0")])
    rows = draw(found.format, Recipe(1))["d"]
    assert rows[0][0] == 0 and rows[0][1] == rows[1][0]
    assert found.leans_on(b"2\n0 1\n2 0\n").breaks == ("d: a symmetric matrix",)


def test_a_listed_word_whose_length_a_rule_uses_is_drafted():
    text = "Input\nA line has a word s, which is `up` or `down`. The next has k (1 ≤ k ≤ |s|)."
    assert draft(text, [Sample("", "up\n2"), Sample("", "down\n3")]).format.parse("up\n1\n")


def test_a_word_is_never_compared_as_a_number():
    found = draft("Input\nThe only line has strings S and T (1 ≤ |S| ≤ 9, 1 ≤ |T| ≤ 9, |S| < T).")
    assert found.not_understood and found.format.parse("ab c\n")
