"""A problem's Markdown statement, as it stands and as LaTeX."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from stress.errors import StressError
from stress.problem import Problem

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_SPECIAL = str.maketrans(
    {
        **{character: f"\\{character}" for character in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "≠": r"$\ne$",
        "×": r"$\times$",
        "−": "$-$",
    }
)
_WRAPPERS = {
    "paragraph": "%s\n\n",
    "heading": "\\section*{%s}\n\n",
    "em": "\\emph{%s}",
    "strong": "\\textbf{%s}",
    "bullet_list": "\\begin{itemize}\n%s\\end{itemize}\n\n",
    "ordered_list": "\\begin{enumerate}\n%s\\end{enumerate}\n\n",
    "list_item": "\\item %s",
    "blockquote": "\\begin{quote}\n%s\\end{quote}\n\n",
    "softbreak": "%s\n",
    "hardbreak": "%s\\\\\n",
}
#: Code, which is passed over, or a formula: no space inside its dollars, and no digit after.
_CODE_OR_FORMULA = re.compile(r"(`+)[\s\S]*?\1|(?<!\\)(\$\$?)(?!\s)[^$`]+?(?<![\s\\])\2(?!\d)")
#: Stands for a formula while the Markdown around it is parsed.
_PLACEHOLDER = "\ue000"


def title_of(problem: Problem) -> str:
    return " ".join((problem.title or problem.name).split())


def markdown_statement(problem: Problem) -> str:
    if problem.statement is None:
        title = re.sub(r"([\\`*_\[\]<>&#$~])", r"\\\1", title_of(problem))
        return f"# {title}\n"
    try:
        return Path(problem.statement).read_text("utf-8-sig", "replace")
    except OSError as error:
        raise StressError(f"Cannot read {problem.statement}: {error.strerror}.") from error


def latex_statement(problem: Problem) -> str:
    body = markdown_to_latex(markdown_statement(problem))
    return f"\\problemname{{{escape_latex(title_of(problem))}}}\n\n{body}".rstrip() + "\n"


def escape_latex(text: str) -> str:
    return text.translate(_SPECIAL)


def markdown_to_latex(markdown: str) -> str:
    """Formulas between dollars are LaTeX already. A leading top heading is the title, and goes."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if match[1]:
            return match[0]
        formulas.append(match[0])
        return f"{_PLACEHOLDER}{len(formulas) - 1}{_PLACEHOLDER}"

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    plain = _CODE_OR_FORMULA.sub(set_aside, markdown.replace(_PLACEHOLDER, ""))
    blocks = SyntaxTreeNode(parser.parse(plain)).children
    if blocks and blocks[0].tag == "h1":
        blocks = blocks[1:]
    latex = "".join(map(_render, blocks))
    return re.sub(rf"{_PLACEHOLDER}(\d+){_PLACEHOLDER}", lambda m: formulas[int(m[1])], latex)


def _render(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return escape_latex(node.content)
        case "code_inline":
            return _typewriter(node.content)
        case "fence" | "code_block":
            lines = "\\\\\n".join(map(_typewriter, node.content.splitlines()))
            return _WRAPPERS["blockquote"] % f"{lines}\n"
        case "table":
            return _table([row.children for part in node.children for row in part.children])
    return _WRAPPERS.get(node.type, "%s") % "".join(map(_render, node.children))


def _typewriter(code: str) -> str:
    return f"\\texttt{{{escape_latex(code).replace(' ', '~')}}}"


def _table(rows: list[list[SyntaxTreeNode]]) -> str:
    lines = "".join(" & ".join(map(_render, row)) + " \\\\\n" for row in rows)
    return f"\\begin{{tabular}}{{{'l' * len(rows[0])}}}\n{lines}\\end{{tabular}}\n\n"
