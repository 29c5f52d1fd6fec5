"""A page, Markdown, TeX or pasted text, as plain lines. Nothing in a page is run or fetched."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from stress.errors import StressError

if TYPE_CHECKING:
    from bs4 import Tag

#: Parsing more would take seconds. A saved page is large for its scripts, which cost little.
MOST_TAGS, MOST_MARKDOWN = 20_000, 100_000
_BLOCKS = {
    *("p", "div", "li", "ul", "ol", "br", "tr", "td", "th", "table", "section", "blockquote"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "dt", "dd", "hr", "title"),
}
_AROUND = {"sup": ("^{", "}"), "sub": ("_{", "}"), "code": ("`", "`"), "tt": ("`", "`")}
_SCRIPTS = {"msup": "^", "msub": "_"}
#: Struck text, controls, and the drawn form of maths whose source is in the page too.
_UNREAD = (
    "style, noscript, nav, button, select, textarea, s, del, strike, .btn-copy, "
    ".input-output-copier,"
    " .MathJax_Preview, span.MathJax, .MathJax_Display, .MathJax_SVG, .MathJax_CHTML, .katex-html,"
    " mjx-math, script:not([type^='math/tex'])"
)
#: A tag holds no `<` outside quotes, so in `1 <T< 100` the first one is text. Scripts are skipped.
_LESS_THAN = r"""(?is)(<script\b.*?(?:</script>|\Z))|<(?=[a-z][^<>"']*<)"""
_TEX = r"(?m)^\s*\\(problemname\b|begin\{(problem|Input)\}|(sub)?section\*?\{|InputFile)"
#: Each is replaced in turn. A blank line ends a passage, and \0 stands around a preformatted one.
_TEX_STRUCTURE = {
    r"(?<!\\)%.*": "",
    r"(?s)\\begin\{(figure|wrapfigure|tikzpicture)\}.{0,5000}?\\end\{\1\}": "",
    r"\\illustration.*": "",
    r"\\begin\{problem\}\{(.*?)\}\{.*?\}\{.*?\}\{(.*?)\}\{(.*?)\}": (
        r"\1\n\nTime limit: \2.\n\nMemory limit: \3.\n\n"
    ),
    r"\\exmp\{([^{}]*)\}\s*\{([^{}]*)\}": "\n\nSample input\0\\1\0Sample output\0\\2\0",
    r"\\(?:problemname|(?:sub)?section\*?)\{(.*?)\}": r"\n\n\1\n\n",
    r"\\begin\{(Input|Output|Interaction)\}": r"\n\n\1\n\n",
    r"\\(Input|Output|Interaction|Examples?|Notes?|Scoring)(?:File)?\b": r"\n\n\1\n\n",
    r"\\(begin|end)\{verbatim\}": "\0",
    r"\\(begin|end)\{\w+\*?\}|\\item\b": r"\n\n",
}


@dataclass(frozen=True)
class Passage:
    """A line of running text, or a whole preformatted block."""

    text: str
    is_verbatim: bool = False


def passages(source: str) -> list[Passage]:
    if re.search(_TEX, source):
        return _from_tex(source)
    if re.search(r"(?im)^\s*(```|~~~)|^#{1,4} +[^\W\d_]{2}", source) and "</pre>" not in source:
        from markdown_it import MarkdownIt

        _refuse_past(MOST_MARKDOWN, len(source), "characters of Markdown")
        # Hydro names its samples in their fences.
        source = re.sub(r"(?m)^```(input|output)\d.*", r"Sample \1\n```", source)
        # Underscores, stars and backslashes belong to the maths.
        return _from_html(MarkdownIt().disable(["emphasis", "escape"]).render(source))
    if re.search(r"(?i)</(html|body|p|div|pre|h\d)>", source):
        return _from_html(source)
    return [Passage(line) for line in _rejoined(source).split("\n")]


def _from_tex(source: str) -> list[Passage]:
    """As Kattis, BAPCtools and Polygon write it. Macros within a line are read with its maths."""
    _refuse_past(MOST_MARKDOWN, len(source), "characters of TeX")
    for pattern, replacement in _TEX_STRUCTURE.items():
        source = re.sub(pattern, replacement, source)
    found = []
    for place, piece in enumerate(source.split("\0")):
        if place % 2:
            found.append(Passage(piece.strip("\n"), is_verbatim=True))
        else:
            paragraphs = (" ".join(each.split()) for each in re.split(r"\n\s*\n", piece))
            found += [Passage(each.replace("~", " ")) for each in paragraphs if each]
    return found


def _refuse_past(limit: int, found: int, what: str) -> None:
    if found > limit:
        raise StressError(
            f"the statement is past the limit of {limit:,} {what}: paste only its text"
        )


def _rejoined(pasted: str) -> str:
    """A browser copies each subscript and exponent that KaTeX drew onto a line of its own."""
    pasted = re.sub(" \n(.{1,12})\n\u200b\n ", r"_{\1}", pasted)
    return re.sub(r"(?<=\w) \n(\S{1,8})\n (?=\s|\W|$)", r"^{\1}", pasted)


def _from_html(source: str) -> list[Passage]:
    from bs4 import BeautifulSoup

    _refuse_past(MOST_TAGS, len(re.findall("<[A-Za-z]", source)), "tags")
    source = re.sub(_LESS_THAN, lambda found: found[1] or "&lt;", source)
    page = BeautifulSoup(source, "html.parser")
    body = page.select_one(".problem-statement") or page
    for formula in body.select("mjx-container:has(.mjx-copytext)"):
        formula.string = formula.select(".mjx-copytext")[0].get_text()
    for tag in body.select(_UNREAD + (", .lang-ja" if body.select_one(".lang-en") else "")):
        tag.extract()
    for formula in body.select("math:has(annotation)"):
        formula.string = formula.select("annotation")[0].get_text()
    # A site's menus may stand before the title.
    found = [Passage(" ".join(title.extract().get_text().split())) for title in _titles(body)]
    for place, piece in enumerate(_text(body).split("\0")):
        if place % 2:
            found.append(Passage(re.sub("\n?\1+\n?", "\n", piece).strip("\n"), is_verbatim=True))
        else:
            found += [Passage(" ".join(line.split())) for line in piece.split("\1") if line.strip()]
    return found


def _titles(body: "Tag") -> list["Tag"]:
    """The main heading, if there is only one. Some pages set every heading as a main one."""
    headings = body.select("h1")
    return list(headings) if len(headings) == 1 else []


def _text(root: "Tag") -> str:
    """With \\0 around each preformatted block, and \\1 where the markup breaks a line."""
    from bs4 import Tag
    from bs4.element import PreformattedString

    pieces: list[str] = []
    waiting: list[tuple[object, bool]] = [(root, False)]
    while waiting:
        node, is_verbatim = waiting.pop()
        if isinstance(node, Tag):
            before, after = _marks(node, is_verbatim)
            children: list[object] = [*node.children]
            if node.name in _SCRIPTS:
                children[-1:-1], after = [_SCRIPTS[node.name] + "{"], "}"
            inside = is_verbatim or node.name == "pre"
            waiting += [(each, inside) for each in reversed([before, *children, after])]
        elif not isinstance(node, PreformattedString):  # A comment, or a doctype.
            pieces.append(str(node))
    return "".join(pieces)


def _marks(tag: "Tag", is_verbatim: bool) -> tuple[str, str]:
    name = "tt" if "tex-font-style-tt" in tag.get_attribute_list("class") else tag.name
    if name == "pre" and not is_verbatim:
        return "\0", "\0"
    if name == "br" and is_verbatim:
        return "\1", ""
    if name in _BLOCKS:
        return "\1", "\1"
    return ("", "") if is_verbatim and name in ("code", "tt") else _AROUND.get(name, ("", ""))
