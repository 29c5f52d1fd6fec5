"""One spelling for maths, whether it came as LaTeX, as Unicode or flattened by a paste.

$1 \\le a_i \\le 2 \\cdot 10^5$   and   1 ≤ aᵢ ≤ 2×10⁵   become   1 <= a_{i} <= 2*10^{5}
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from math import prod
from typing import Any

#: A variable, with its subscript if it has one.
SYMBOL = r"[A-Za-z]+[0-9]?'?(?:_\{(?:[^{}]|\{[^{}]*\})*\})?"

_LONGEST_FORMULA = 80
_KOREAN_POWERS = {"십": 1, "백": 2, "천": 3, "만": 4, "억": 8}
_KOREAN_NUMBER = (
    r"(?<![\w.])(\d{1,5})?([십백천][만억]|(?<=\d)[만억])"
    r"(?= ?(?:보다|[을를개]|이[하상내다]|까지|미만))"
)
_SPELLINGS = {
    "<=": "≤≦⩽",
    ">=": "≥≧⩾",
    "!=": "≠",
    "*": "×⋅·∙∗",
    "-": "−–‐",
    "...": "⋯⋮⋱‥",
    "|": "∣│",
    " ": "\u200b\u2061\u2062",
    ",": "、",
    "`": "‘’“”「」«»",
    "sum of ": "∑Σ",
}
_TABLE = str.maketrans({old: new for new, olds in _SPELLINGS.items() for old in olds})
_MACROS = {
    **dict.fromkeys(("le", "leq", "leqq", "leqslant"), " <= "),
    **dict.fromkeys(("ge", "geq", "geqq", "geqslant"), " >= "),
    **dict.fromkeys(("dots", "ldots", "cdots", "vdots", "ddots", "dotsc", "dotsb"), "..."),
    "frac": "(%s)/(%s)",
    **dict.fromkeys(("lvert", "rvert", "vert", "mid"), "|"),
    **dict.fromkeys(("lfloor", "rfloor", "left", "right"), ""),
    **dict.fromkeys(("hspace", "quad", "qquad", ",", ";", " "), " "),
    "lt": " < ",
    "gt": " > ",
    "ne": " != ",
    "neq": " != ",
    "not": " !",
    "bmod": " mod ",
    "min": "min",
    "max": "max",
    "gcd": "gcd",
    "_": "",
}


def plain_maths(text: str) -> str:
    text = re.sub(r"\$+(?!`)|\\[()\[\]]|\*\*", "", text).replace("\\dfrac", "\\frac")
    text = re.sub(r"(?<=\\sum)(\\limits)?( ?[_^](\{[^}]*\}|\w))+", " ", text)
    text = re.sub(r"``(?!`)(.{1,40}?)''", r"`\1`", text)
    if "\\" in text:
        # Neighbouring formulas in a page run together, as in a_1\ldotsa_N.
        text = re.sub(r"(\\(?:[lc]dots|times|[lgn]eq(?!q|slant)))(?=[A-Za-z])", r"\1 ", text)
        text = _latex().latex_to_text(re.sub(r"(?<!\\)([%&#$])", r"\\\1", text))
    text = re.sub("[⁰¹²³⁴-⁹⁻ⁿ]+", r"^{\g<0>}", text)
    text = re.sub("[₀-₉₊₋ᵢⱼₖₘₙ]+", r"_{\g<0>}", text)
    text = re.sub(r"(?<=\w)’(?=\w)", "'", text)
    text = unicodedata.normalize("NFKC", text).translate(_TABLE)
    text = re.sub(r"(?<![\w'])(['\"])([^\s'\"]{1,12})\1(?![A-Za-z])", r"`\2`", text)
    text = re.sub(r"[`\"]{1,2}`([^`]+)`[`\"]{1,2}", r"`\1`", text)
    # What stands between backticks is literal.
    pieces = re.split("(`[^`]*`)", text)
    pieces[::2] = map(_respelled, pieces[::2])
    return " ".join("".join(pieces).split())


def has_doubled_formulas(lines: Iterable[str]) -> bool:
    """A browser copies each formula that MathJax drew twice: as it is drawn, and as its source."""
    plain = (plain_maths(line) for line in lines if line.count("≤") > 1)
    return any(undoubled(line).count("<") < line.count("<") for line in plain)


def undoubled(line: str) -> str:
    """Keep one copy of each formula: the one that still has its exponents and subscripts."""
    places = [at for at, letter in enumerate(line) if letter not in " _^{}"]
    bare, kept, done, start = "".join(line[at] for at in places), "", 0, 0
    places.append(len(line))
    while start < len(bare):
        is_start = not line[: places[start]][-1:].isalnum()
        for size in (
            range(min(_LONGEST_FORMULA, (len(bare) - start) // 2), 0, -1) if is_start else ()
        ):
            unit = bare[start : start + size]
            times = next(n for n in (3, 2, 1) if bare.startswith(unit * n, start))
            end = places[start + times * size - 1] + 1
            if times > 1 and not re.match(r"\w", line[end:]) and re.search(r"\w", unit):
                cuts = [places[start + size * n] for n in range(times)]
                cuts.append(end + len(re.split("[^}]", line[end:])[0]))
                if not any(line[cut - 1] == " " for cut in cuts[1:-1]):
                    copies = (line[a:b] for a, b in pairwise(cuts))
                    kept += line[done : cuts[0]] + max(copies, key=len)
                    done, start = cuts[-1], start + times * size - 1
                    break
        start += 1
    return plain_maths(kept + line[done:])


def _respelled(text: str) -> str:
    text = re.sub(r"\.( ?\.){2,}|\.\.(?=[ ,]*[\w<])|・{2,}", "...", text)
    text = re.sub(r"(?<![_^])\{ *(\w*|,) *\}", r"\1", re.sub(r" +\}", "}", text))
    text = re.sub(r"\| ?(\w+) ?\|", r"|\1|", text)
    text = re.sub(
        r"(?<![\w.^])(?<!_\{)\d{1,3}(, 000|([,']| +)\d{3})+(?!\d)",
        lambda m: re.sub(r"\D", "", m[0]),
        text,
    )
    text = re.sub(_KOREAN_NUMBER, _in_digits, text)
    text = re.sub(r" ?\^ ?(-?\d+|[A-Za-z])", r"^{\1}", text)
    text = re.sub(r"(?<=[A-Za-z'\d]) ?_ ?\(([^()]*)\)", r"_{\1}", text)
    text = re.sub(r"(?<=[A-Za-z'\d]) ?_ ?(\d+|[A-Za-z]++(?!_)|[A-Za-z])", r"_{\1}", text)
    text = re.sub(
        r"(?<=[A-Za-z])\[(\w+)\](?:\[(\w+)\])?",
        lambda m: f"_{{{','.join(filter(None, m.groups()))}}}",
        text,
    )
    text = re.sub(r" ?_ ?\{", "_{", text).replace("! =", "!=")
    text = re.sub(r"(_\{\w+),\}", r"\1},", text)
    # A paste flattens subscripts: a1, a2, ..., an and 1 <= ai.
    text = re.sub(
        r"(?a)\b([A-Za-z])([01])([, ]*)(?:\1[12][, ]*)?\.\.\.[, ]*\1([A-Za-z](?:-1)?)",
        r"\1_{\2}\3 ...\3\1_{\4}".replace(" ", ""),
        text,
    )
    return re.sub(
        r"(?a)(?<![{,'])\b([A-Za-z])(i,?j|i|j)\b(?![_}]|-[a-z]{2})|(?<=,)([A-Za-z])(i)\b(?![_}])",
        lambda m: f"{m[1] or m[3]}_{{{m[2] or m[4]}}}",
        text,
    )


def _in_digits(match: re.Match[str]) -> str:
    return str(int(match[1] or 1) * prod(10 ** _KOREAN_POWERS[each] for each in match[2]))


@cache
def _latex() -> Any:
    from pylatexenc import latex2text

    context = latex2text.get_default_latex_context_db().filter_context(keep_which=["macros"])
    macros = [latex2text.MacroTextSpec(name, text) for name, text in _MACROS.items()]
    styles = ("mathrm", "mathit", "mathtt", "mathbf", "text", "textit", "textrm", "operatorname")
    macros += [latex2text.MacroTextSpec(name, discard=False) for name in styles]
    macros.append(latex2text.MacroTextSpec("texttt", "`%s`"))
    context.add_context_category("statements", macros=macros, prepend=True)

    class Tolerant(latex2text.LatexNodes2Text):  # type: ignore[misc]
        def macro_node_to_text(self, node: Any) -> Any:
            """Some of the library's macros, such as href, count on arguments that it skips."""
            try:
                return super().macro_node_to_text(node)
            except (LookupError, AttributeError, TypeError, ValueError):
                return ""

    return Tolerant(
        context, keep_braced_groups=True, keep_braced_groups_minlen=0, strict_latex_spaces=False
    )
