"""One line that names the cure, where a real failure looks like the result of a habit.

A hint never changes a verdict. One about an output is given only if it explains every difference.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path

from stress.compare import builtin, first_difference
from stress.explain.text import one_line
from stress.judge import Judgement
from stress.search import SolutionResult
from stress.verdict import Verdict

#: Longer outputs would keep the report waiting.
LONGEST_OUTPUT = 1 << 20
USUAL_MODULI = (1_000_000_007, 1_000_000_009, 998_244_353)

#: An expected token and the one that stands in its place.
Pair = tuple[str, str]

_INTEGER = re.compile(r"-?\d{1,40}", re.ASCII)
_NUMBER = re.compile(r"-?\d{1,40}(\.\d{1,40})?([eE][+-]?\d{1,3})?", re.ASCII)
_CPP20_NAMES = (
    "ranges|views|span|numbers|popcount|bit_width|bit_ceil|bit_floor|bit_cast|has_single_bit"
    "|count[lr]_(?:zero|one)|ssize|midpoint|erase_if|to_array|concept|requires|consteval"
)
_PYTHON_2 = "This is Python 2, and it is run as Python 3: "
_FLUSHES = {
    ".c": "fflush(stdout)",
    **dict.fromkeys((".cpp", ".cc", ".cxx"), "cout << endl or fflush(stdout)"),
    **dict.fromkeys((".py", ".pypy"), "print(..., flush=True)"),
    **dict.fromkeys((".java", ".kt", ".rs"), "flush() on the writer"),
}

#: What the compiler or the runtime says, and the cure, which may quote the pattern's groups.
_BY_MESSAGE = {
    r"symbol: +class (\w+)": r"\1 is not imported, or is in another file. A judge takes one file: "
    "paste the class in, or name its folder as the solution.",
    r"fatal error: '?atcoder/": "The AtCoder Library was not found: "
    "add --set cpp.include=FOLDER, for the folder that holds atcoder/.",
    r"fatal error: '?((?:stdafx|pch|conio|windows|intrin|tchar)\.h)": r"\1 is only on Windows: "
    "remove the #include.",
    r"\.c:\d+:\d+: fatal error: '?(iostream|bits/stdc\+\+\.h|cstdio|vector|algorithm)\b": (
        r"<\1> is C++, and a .c file is built as C: rename it to .cpp."
    ),
    r"fatal error: '?([^\s:']+)(?:: No such file|' file not found)": r"\1 was not found: put it "
    "under #ifndef ONLINE_JUDGE, or name its folder with --set cpp.include=FOLDER.",
    r"(?:error|note): .*only available (?:with '?-std=c\+\+|from C\+\+)(2\w)": r"This needs C++\1: "
    r"add --set cpp.std=gnu++\1, if your judge has it.",
    rf"error: (?:'(?:std::)?(?:{_CPP20_NAMES})' (?:has not been|was not|is not a|does not name)"
    rf"|.*(?:identifier|member named) '(?:{_CPP20_NAMES})'"
    r"|.*std::(?:unordered_)?(?:multi)?(?:set|map)<.* no member named 'contains'"
    r"|.*string.* no member named '(?:starts|ends)_with')": (
        "This needs C++20: add --set cpp.std=gnu++20, if your judge has it."
    ),
    r"(?:error: |undefined reference to )['`]((?:scanf|printf|gets|str[a-z]+)_s|__int64)'": (
        r"\1 is only in Microsoft's compiler: use the standard form, such as scanf or long long."
    ),
    r"error: 'gets' was not declared": "C++14 removed gets(): use fgets or getline.",
    r"error: '(?:::)?main' must return 'int'": "Write int main, not void main.",
    r"error: reference to '(\w+)' is ambiguous[\s\S]*std::\1\b": (
        r"The standard library has its own \1: rename yours."
    ),
    r"error: '.*\b([yj][01n]|time|index|div|link|pipe|read)\b.*' redeclared as different kind": (
        r"The C library has its own \1: rename yours."
    ),
    r"unmappable character|illegal character: '\\ufffd'|Non-UTF-8 code"
    r"|SyntaxError: .*'utf-8' codec can't decode": (
        "The file is in another encoding: save it as UTF-8."
    ),
    r"stray '\\(?:302|342|343)'|extended character . is not valid|illegal character: '\\u"
    r"|SyntaxError: invalid (?:non-printable )?character": (
        "That line has a typographic space, quote or dash, as text pasted from a page does: "
        "type it again."
    ),
    r"Missing parentheses in call to 'print'": _PYTHON_2 + "write print(...).",
    r"NameError: name 'raw_input'": _PYTHON_2 + "write input for raw_input.",
    r"NameError: name 'xrange'": _PYTHON_2 + "write range for xrange.",
    r"NameError: name 'long'": _PYTHON_2 + "write int for long.",
    r"NameError: name 'reduce'": _PYTHON_2 + "import reduce from functools.",
    r"'sys' has no attribute 'maxint'": _PYTHON_2 + "write sys.maxsize.",
    r"no attribute 'iter(items|keys|values)'": _PYTHON_2 + r"write \1 for iter\1.",
    r"TypeError: (?:'map' object is not subscriptable|object of type 'map' has no len)": (
        "In Python 3, map gives no list: write list(map(...))."
    ),
    r"cannot import name 'gcd' from 'fractions'|'fractions' has no attribute 'gcd'": (
        "Python 3.9 removed fractions.gcd: use math.gcd."
    ),
    r"\bTabError: ": "The file mixes tabs and spaces: indent with one of them.",
    r"\bRecursionError: ": "If the recursion does end, raise Python's limit: "
    "sys.setrecursionlimit(10**6).",
    r"Exceeds the limit .* for integer string conversion": "Python limits the digits of an integer "
    "that is read or printed: call sys.set_int_max_str_digits(0).",
}


def hint_for(result: SolutionResult) -> str | None:
    if result.failure is None:
        return None
    judgement = result.failure.judgement
    hint = (
        _from_message(judgement)
        or _missing_flush(result.solution, judgement)
        or _windows_format(result.solution, judgement)
        or _from_output(judgement)
    )
    return hint and one_line(hint)


def _from_message(judgement: Judgement) -> str | None:
    if judgement.verdict is Verdict.CE:
        message = judgement.detail
    elif judgement.verdict is Verdict.RE:
        message = judgement.stderr[-1000:].decode(errors="replace").rstrip().rpartition("\n")[2]
    else:
        return None
    message = re.sub("[‘’]", "'", message)
    matches = [(found, cure) for p, cure in _BY_MESSAGE.items() if (found := re.search(p, message))]
    if not matches:
        return None
    # Later errors often follow from the first.
    found, cure = min(matches, key=lambda each: message.count("\n", 0, each[0].start()))
    return found.expand(cure)


def _missing_flush(solution: Path, judgement: Judgement) -> str | None:
    if not (judgement.dialogue and judgement.dialogue.is_deadlocked):
        return None
    how = _FLUSHES.get(solution.suffix)
    return (
        f"Flush after each line{f', with {how}' if how else ''}. "
        "If it already does, a line is incomplete, or it waits for more than it was sent."
    )


def _windows_format(solution: Path, judgement: Judgement) -> str | None:
    if judgement.verdict is not Verdict.WA:
        return None
    try:
        source = solution.read_text(errors="replace")
    except OSError:  # A folder of sources, or a file that has gone since.
        return None
    code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", source)
    found = re.search(r"%\d*I64([diux])", code)
    if not found or re.search(r"#\s*if.*(WIN|MSC|MINGW|linux|unix)", code):
        return None
    return f"%I64{found[1]} means 64 bits only on Windows: write %ll{found[1]}."


def _from_output(judgement: Judgement) -> str | None:
    if judgement.verdict is not Verdict.WA or judgement.expected is None:
        return None
    output, answer = judgement.actual, judgement.expected.text
    if output == answer or not answer.strip() or max(len(output), len(answer)) > LONGEST_OUTPUT:
        return None
    if first_difference(answer, output) is None:
        return "Only the white space differs: match it, or use --checker tokens if any will do."
    wanted, got = (text.decode(errors="replace").split() for text in (answer, output))
    if not builtin.compare_any_order(output, answer):
        return (
            "The same tokens come in another order. "
            "If the problem allows any, add --checker any-order."
        )
    if len(wanted) != len(got):
        return _decoration(wanted, got)
    pairs = [pair for pair in zip(wanted, got, strict=True) if pair[0] != pair[1]]
    hints = (explain(pairs) for explain in _BY_PAIRS if pairs)
    return next(filter(None, hints), None) or _decoration(wanted, got)


def _letter_case(pairs: list[Pair]) -> str | None:
    if any(wanted.lower() != got.lower() for wanted, got in pairs):
        return None
    wanted, got = (token[:20] for token in pairs[0])
    return (
        f"Only the letter case differs: print {wanted} for {got}, "
        "or add --checker any-case if the judge takes either."
    )


def _integer_arithmetic(pairs: list[Pair]) -> str | None:
    if not all(_INTEGER.fullmatch(token) for pair in pairs for token in pair):
        return None
    values = [(int(wanted), int(got)) for wanted, got in pairs]
    if any(wanted == got for wanted, got in values):
        return None
    for bits, cure in ((64, "a wider type, such as __int128"), (32, "64 bits, such as long long")):
        half = 2 ** (bits - 1)
        if all(got == (wanted + half) % (2 * half) - half for wanted, got in values):
            return f"The answer has wrapped around at {bits} bits: compute it in {cure}."
    for modulus in USUAL_MODULI:
        if all(got % modulus == wanted for wanted, got in values):
            return f"The answer is right modulo {modulus}, but not reduced: print (x % M + M) % M."
    return None


def _decimals(pairs: list[Pair]) -> str | None:
    if not all(_NUMBER.fullmatch(token) for pair in pairs for token in pair):
        return None
    if any(_INTEGER.fullmatch(wanted) and _INTEGER.fullmatch(got) for wanted, got in pairs):
        return None
    values = [(Decimal(wanted), Decimal(got)) for wanted, got in pairs]
    error = max(abs(a - b) / max(abs(a), Decimal(1)) for a, b in values)
    wanted, got = pairs[0]
    if error <= Decimal("1e-5") and all(_INTEGER.fullmatch(each) for each, _ in pairs):
        return f"{got} is a float, and {wanted} an integer: keep to integers (// in Python)."
    if error == 0 and all(b.is_zero() and b.is_signed() for _, b in values):
        return f"{got} is a negative zero: print {wanted} for a value that rounds to zero."
    for digits in (9, 6):
        if error <= Decimal(10) ** -digits:
            return (
                f"The numbers agree to within 1e-{digits}: print them as the answer does, "
                f"or add --checker float:1e-{digits} if the problem allows that error."
            )
    if all(_is_rounded(a, b) for a, b in values):
        return "Too few digits are printed: use %.10f, or fixed << setprecision(10)."
    if error <= Decimal("1e-4"):
        return (
            "The numbers agree to within 1e-4: compute in double, not float, "
            "or add --checker float:1e-4 if the problem allows that error."
        )
    return None


def _is_rounded(wanted: Decimal, got: Decimal) -> bool:
    """To two significant digits or more: with fewer, a wrong value often agrees by chance."""
    _, digits, exponent = got.as_tuple()
    return len(digits) > 1 and abs(wanted - got) * 2 <= Decimal(10) ** int(exponent)


def _decoration(wanted: list[str], got: list[str]) -> str | None:
    text, answer = " ".join(got), " ".join(wanted)
    if re.sub(r"\bb'([^']*)'", r"\1", text) == answer:
        return "Bytes are printed as b'...': call .decode() first."
    if re.search(r"[\[({]", text) and re.sub(r"[\[\](){},']", " ", text).split() == wanted:
        return "A list is printed with its brackets: print its items, as in print(*items)."
    if "".join(got) == "".join(wanted):
        return "The characters are right, but the spaces between them are not: match the answer's."
    if text.endswith(answer) and re.search(r"[^\W\d].*[:=?>] ?$", text[: -len(answer)][-200:]):
        return "A prompt or label comes before the answer: remove it, or send it to stderr."
    if text and re.sub(r"(?i)\bcase #?\d+: ", "", answer) == text:
        return f"The answers lack their labels: print {wanted[0]} {wanted[1]} before the first."
    return None


_BY_PAIRS: tuple[Callable[[list[Pair]], str | None], ...] = (
    _letter_case,
    _integer_arithmetic,
    _decimals,
)
