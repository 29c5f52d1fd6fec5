"""Put the tests, the submissions and the manifest into a format's layout."""

import hashlib
import json

from stress.export.write.contents import Contents, Files, Layout
from stress.export.write.destination import MANIFEST
from stress.export.write.formats import FORMATS
from stress.export.write.submissions import file_submissions


def assemble(contents: Contents, layout: Layout, format_name: str, seed: int | None) -> Files:
    files = dict(layout.files)
    for test, (input_path, answer_path) in zip(contents.tests, layout.test_paths, strict=True):
        files[input_path], files[answer_path] = test.input, test.answer
    files |= file_submissions(contents.submissions, layout.folders)
    if FORMATS[format_name].has_manifest:
        files[MANIFEST] = _manifest(contents, layout, format_name, seed)
    return files


def _manifest(contents: Contents, layout: Layout, format_name: str, seed: int | None) -> bytes:
    """It holds no time and no absolute path, so that a seed fixes its bytes too."""
    tests = [
        {
            "input": input_path,
            "input_sha256": hashlib.sha256(test.input).hexdigest(),
            "answer": answer_path,
            "answer_sha256": hashlib.sha256(test.answer).hexdigest(),
            "origin": test.origin,
            "purpose": test.purpose,
            "subtask": test.subtask or None,
            "counts_in": test.counts_in,
        }
        for test, (input_path, answer_path) in zip(contents.tests, layout.test_paths, strict=True)
    ]
    manifest = {
        "problem": contents.assignment.problem.name,
        "format": format_name,
        "seed": seed,
        "tests": tests,
    }
    return json.dumps(manifest, indent=2).encode() + b"\n"
