"""The whitespace that editors and operating systems add to a file, and its removal."""

import codecs
import re


def tidy(text: bytes) -> bytes:
    lines = text.removeprefix(codecs.BOM_UTF8).splitlines()
    body = b"\n".join(line.rstrip(b" \t") for line in lines).rstrip(b"\n")
    return body + b"\n" if body else b""


def untidiness(text: bytes) -> str:
    """Names what `tidy` would mend."""
    found = {
        "a byte order mark": text.startswith(codecs.BOM_UTF8),
        "CRLF line ends": b"\r" in text,
        "trailing spaces": re.search(rb"[ \t](?:[\r\n]|\Z)", text),
        "blank last lines": text[len(text.rstrip()) :].count(b"\n") > 1,
        "no final newline": not text.endswith((b"\n", b"\r")),
    }
    return ", ".join(name for name, present in found.items() if present)
