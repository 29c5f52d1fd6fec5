"""A Checktestdata file as a Python validator, which can then be run warm like any other."""

from dataclasses import replace
from pathlib import Path

from stress.assignment import Command
from stress.errors import BrokenProgram
from stress.limits import MAX_SOURCE_BYTES
from stress.run import cached, key_of
from stress.save import read_limited


def runnable(validator: Command) -> Command:
    """Such a file takes no arguments."""
    if validator.source.suffix != ".ctd":
        return validator
    # If it does not end its process, many inputs can share one.
    python = _translated(validator.source).replace("os._exit(43)", "pass")
    code = python.replace("os._exit(42)", "sys.exit(42)").encode()
    name = f"{validator.source.name}.py"
    path = cached(key_of(code, name), lambda folder: (folder / name).write_bytes(code)) / name
    return replace(validator, source=path, arguments=(), alternatives=())


def _translated(path: Path) -> str:
    from checktestdata import parser, tokenizer

    text = read_limited(path, MAX_SOURCE_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        return str(parser.parse(tokenizer.tokenize(text)).python_code(standalone=True))
    except tokenizer.EOFException as error:
        raise BrokenProgram(f"the validator {path}: {error}") from None
    except (
        parser.ParserException,
        tokenizer.UnexpectedTokenException,
        tokenizer.UnknownTokenException,
    ) as error:
        raise BrokenProgram(f"the validator {path}, line {error.token.line}: {error}") from None
