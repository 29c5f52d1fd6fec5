"""Put the tests, the submissions and the manifest into a format's layout."""

import hashlib
import json
from collections.abc import Iterable

from stress.export.contents import Contents, Files, Layout, Submission
from stress.export.destination import MANIFEST
from stress.export.programs import portable_name, program_files


def assemble(contents: Contents, layout: Layout, format_name: str, seed: int) -> Files:
    files = dict(layout.files)
    for test, (input_path, answer_path) in zip(contents.tests, layout.test_paths, strict=True):
        files[input_path], files[answer_path] = test.input, test.answer
    for submission in contents.submissions:
        if folder := layout.folders.get(submission.source):
            files |= _file_submission(submission, f"submissions/{folder}", files)
    files[MANIFEST] = _manifest(contents, layout, format_name, seed)
    return files


def _file_submission(submission: Submission, folder: str, taken: Iterable[str]) -> Files:
    source = submission.source
    sources = program_files(source, submission.companions)
    # Java's file must be named after its class, so it keeps a folder to itself.
    is_single = len(sources) == 1 and source.suffix != ".java" and not source.is_dir()
    suffix = source.suffix if is_single else ""
    neighbours = {path.split("/")[2] for path in taken if path.startswith(f"{folder}/")}
    stem = portable_name(source.stem, "solution")
    name, copies = stem + suffix, 1
    while name in neighbours:
        copies += 1
        name = f"{stem}-{copies}{suffix}"
    if is_single:
        return {f"{folder}/{name}": text for text in sources.values()}
    return {f"{folder}/{name}/{path}": text for path, text in sources.items()}


def _manifest(contents: Contents, layout: Layout, format_name: str, seed: int) -> bytes:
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
