"""A problem's Markdown statement, as it stands, as LaTeX and as HTML."""

from __future__ import annotations

import html
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from stress.describe import Float, Int
from stress.describe.bounds import Expression
from stress.errors import StressError
from stress.export.tests import Test
from stress.export.write.interactions import interaction_text
from stress.export.write.standalone.script import template
from stress.inputs import description_within
from stress.problem import Problem
from stress.save import read_limited

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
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
#: Such as {{N.max}}, or {{N.max in small}} for a subtask.
_BOUND = re.compile(r"\{\{ *(?P<name>\w+)\.(?P<end>min|max)(?: in (?P<subtask>[^{}\n]+?))? *\}\}")
#: Stands for a formula while the Markdown around it is parsed.
_PLACEHOLDER = "\ue000"
_FIGURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".pdf")
_IMAGE_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}


@dataclass(frozen=True)
class LatexStatement:
    text: str
    #: The files that it includes, to be put beside it.
    figures: dict[str, bytes]
    notices: tuple[str, ...]


def title_of(problem: Problem) -> str:
    return " ".join((problem.title or problem.name).split())


def markdown_statement(problem: Problem) -> str:
    if problem.statement is None:
        title = re.sub(r"([\\`*_\[\]<>&#$~])", r"\\\1", title_of(problem))
        return f"# {title}\n"
    try:
        text = Path(problem.statement).read_text("utf-8-sig", "replace")
    except OSError as error:
        raise StressError(f"Cannot read {problem.statement}: {error.strerror}.") from error
    return _BOUND.sub(lambda found: _bound(problem, found), text)


def _bound(problem: Problem, found: re.Match[str]) -> str:
    """Return the least or the greatest value that a number can have, in a subtask or in all."""
    subtask, name = found["subtask"] or "", found["name"]
    description = description_within(problem, subtask)
    blocks = description.blocks if description else []
    fields = [field for block in blocks for field in block.fields]
    for field in fields:
        lengths = (count for count in field.counts if isinstance(count, Int))
        fields += [*field.elements, *lengths]
    number = next((f for f in fields if isinstance(f, Int | Float) and f.name == name), None)
    if number is None or subtask not in ("", *(each.name for each in problem.subtasks)):
        wanted = f"number {name}" if number is None else f"subtask {subtask}"
        raise StressError(f"{problem.statement} has {found[0]}, but there is no {wanted}.")
    is_greatest = found["end"] == "max"
    bound = number.high if is_greatest else number.low
    return str(bound.span({})[is_greatest] if isinstance(bound, Expression) else bound)


def images_of(problem: Problem) -> list[str]:
    """Their addresses, as the statement gives them."""
    nodes = _parsed(markdown_statement(problem)).walk()
    return list(dict.fromkeys(_address(node, "src") for node in nodes if node.type == "image"))


def latex_statement(problem: Problem) -> LatexStatement:
    names: dict[str, str] = {}
    figures, notices = {}, []
    for address in images_of(problem):
        path = Path(problem.statement or "").parent / address
        if path.suffix.lower() in _FIGURE_SUFFIXES and path.is_file():
            names[address] = f"figure{len(names) + 1}{path.suffix.lower()}"
            figures[names[address]] = read_limited(path)
        else:
            notices.append(f"The image {address} was left out: it is no local PNG, JPEG or PDF.")
    body = markdown_to_latex(markdown_statement(problem), names)
    text = f"\\problemname{{{escape_latex(title_of(problem))}}}\n\n{body}".rstrip() + "\n"
    return LatexStatement(text, figures, tuple(notices))


def escape_latex(text: str) -> str:
    return text.translate(_SPECIAL)


def markdown_to_latex(markdown: str, figures: Mapping[str, str] | None = None) -> str:
    """Formulas between dollars are LaTeX already. A leading top heading is the title, and goes.

    `figures` gives the file for an image's address. Any other image becomes its description.
    """
    plain, formulas = _without_formulas(markdown)
    blocks = _parsed(plain).children
    if blocks and blocks[0].tag == "h1":
        blocks = blocks[1:]
    return _with_formulas("".join(_render(block, figures or {}) for block in blocks), formulas)


def html_statement(problem: Problem, tests: Sequence[Test]) -> str:
    """One page that holds its images and samples. Formulas stay as they were typed."""
    from jinja2 import Template

    plain, formulas = _without_formulas(markdown_statement(problem))
    parser = _parser()
    tokens = parser.parse(plain)
    for image in (
        each for token in tokens for each in token.children or () if each.type == "image"
    ):
        path = Path(problem.statement or "").parent / unquote(str(image.attrs["src"]))
        if (kind := _IMAGE_TYPES.get(path.suffix.lower())) and path.is_file():
            image.attrs["src"] = f"data:{kind};base64,{b64encode(read_limited(path)).decode()}"
    body = parser.renderer.render(tokens, parser.options, {})
    samples = [
        {
            "input": test.input.decode(errors="replace"),
            "answer": test.answer.decode(errors="replace"),
            "dialogue": test.dialogue and interaction_text(test.dialogue).decode(errors="replace"),
        }
        for test in tests
        if test.is_sample and (test.dialogue or not problem.interactor)
    ]
    page = Template(template("statement.html.txt"), autoescape=True, keep_trailing_newline=True)
    body = _with_formulas(body, [html.escape(formula) for formula in formulas])
    return str(page.render(title=title_of(problem), body=body, samples=samples))


def _without_formulas(markdown: str) -> tuple[str, list[str]]:
    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if match[1]:
            return match[0]
        formulas.append(match[0])
        return f"{_PLACEHOLDER}{len(formulas) - 1}{_PLACEHOLDER}"

    return _CODE_OR_FORMULA.sub(set_aside, markdown.replace(_PLACEHOLDER, "")), formulas


def _with_formulas(text: str, formulas: Sequence[str]) -> str:
    return re.sub(rf"{_PLACEHOLDER}(\d+){_PLACEHOLDER}", lambda m: formulas[int(m[1])], text)


def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("table")


def _parsed(markdown: str) -> SyntaxTreeNode:
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(_parser().parse(markdown))


def _address(node: SyntaxTreeNode, attribute: str) -> str:
    return unquote(str(node.attrs[attribute]))


def _render(node: SyntaxTreeNode, figures: Mapping[str, str]) -> str:
    inner = "".join(_render(child, figures) for child in node.children)
    match node.type:
        case "text":
            return escape_latex(node.content)
        case "code_inline":
            return _typewriter(node.content)
        case "fence" | "code_block":
            lines = "\\\\\n".join(map(_typewriter, node.content.splitlines()))
            return _WRAPPERS["blockquote"] % f"{lines}\n"
        case "table":
            rows = (row for part in node.children for row in part.children)
            return _table([[_render(cell, figures) for cell in row.children] for row in rows])
        case "image" if figure := figures.get(_address(node, "src")):
            return f"\\includegraphics[width=0.6\\textwidth]{{{figure}}}"
        case "link" if node.markup != "autolink":
            return f"{inner} ({_typewriter(_address(node, 'href'))})"
    return _WRAPPERS.get(node.type, "%s") % inner


def _typewriter(code: str) -> str:
    return f"\\texttt{{{escape_latex(code).replace(' ', '~')}}}"


def _table(rows: list[list[str]]) -> str:
    lines = "".join(" & ".join(row) + " \\\\\n" for row in rows)
    return f"\\begin{{tabular}}{{{'l' * len(rows[0])}}}\n{lines}\\end{{tabular}}\n\n"
