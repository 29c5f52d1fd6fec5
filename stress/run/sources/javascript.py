"""JavaScript as people save it."""

import re

from stress.run.sources.mending import (
    INPUT_NAME,
    Edit,
    Mended,
    apply,
    is_conditional,
    mask,
    redirect_rejection,
)

_READ = re.compile(r"""\breadFileSync\s*\(\s*((["'`])([^"'`\n]*)\2)(?=\s*[,)])""")


def mend(text: str) -> Mended:
    code = mask(text)
    edits = [
        Edit(*read.span(1), "0", redirect_rejection("stdin"))
        for read in _READ.finditer(text)
        if INPUT_NAME.search(read[3]) and not code[read.start()].isspace()
        if not is_conditional(code, read.start()) and "process.platform" not in code
    ]
    return apply(text, edits)
