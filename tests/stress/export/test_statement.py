import pytest

from stress import Float, Format, Int, Problem, Rows, Subtask
from stress.errors import StressError
from stress.export.write.statement import latex_statement, markdown_statement, markdown_to_latex


@pytest.mark.parametrize(
    ("markdown", "latex"),
    [
        ("# Title\n\n## Input", r"\section*{Input}"),
        ("1 ≤ N, 50% & `a_b #`", r"1 $\le$ N, 50\% \& \texttt{a\_b~\#}"),
        ("$a_i * b_i * c$ and *so*", r"$a_i * b_i * c$ and \emph{so}"),
        ("costs $5 or $6, `$x$`", r"costs \$5 or \$6, \texttt{\$x\$}"),
        (r"\input{secret}", r"\textbackslash{}input\{secret\}"),
        ("[rules](a_b%20c#d)", r"rules (\texttt{a\_b~c\#d})"),
        ("- [x]", "\\begin{itemize}\n\\item {[}x]\n\n\\end{itemize}"),
        ("a|b\n-|-\n1|2", "\\begin{tabular}{ll}\na & b \\\\\n1 & 2 \\\\\n\\end{tabular}"),
    ],
)
def test_markdown_becomes_latex(markdown, latex):
    assert markdown_to_latex(markdown).strip() == latex


def test_a_title_stays_text():
    statement = latex_statement(Problem(None, title="}\\bye $x$\n%")).text
    assert statement == "\\problemname{\\}\\textbackslash{}bye \\$x\\$ \\%}\n"


def test_a_statement_saved_on_windows_reads_like_a_clean_one(tmp_path):
    saved = tmp_path / "statement.md"
    saved.write_bytes(b"\xef\xbb\xbf# Sum\r\n\r\nAdd them.\r\n")
    statement = latex_statement(Problem(None, title="Sum", statement=saved)).text
    assert statement == "\\problemname{Sum}\n\nAdd them.\n"


def test_an_image_travels_with_the_statement_or_is_named(write):
    write("art/정원 1.PNG", b"pixels")
    saved = write("statement.md", "![a](<art/정원 1.PNG>) ![b](gone.png)".encode())
    statement = latex_statement(Problem(None, title="T", statement=saved))
    assert statement.figures == {"figure1.png": b"pixels"}
    assert statement.text.endswith("\\includegraphics[width=0.6\\textwidth]{figure1.png} b\n")
    assert ["gone.png" in notice for notice in statement.notices] == [True]


def test_a_statement_names_the_bounds_of_the_description(write):
    count = Int("N", 2, 1000)
    description = Format(count, Rows("rows", count, Int("x", -5, count - 1), Float("p", 0, 0.5)))

    def statement(text):
        subtasks = [Subtask("small one", 10, {"N": 30})]
        problem = Problem(description, statement=write("statement.md", text), subtasks=subtasks)
        return markdown_statement(problem).strip()

    assert statement("${{N.min}} ≤ N ≤ 10^{{3}}$, {{ N.max }}") == "$2 ≤ N ≤ 10^{{3}}$, 1000"
    assert statement("{{x.min}} {{x.max in small one}} {{p.max}}") == "-5 29 0.5"
    for text, cause in (("{{M.max}}", "no number M"), ("{{N.max in big}}", "no subtask big")):
        with pytest.raises(StressError, match=cause):
            statement(text)
