"""Each page's examples, followed in order in an empty folder.

A block with a title is saved under that name. In a console block, each `$` line is run, and the
lines below it must appear in its output in that order, with `...` standing for any text.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.slow] if page.parent != ROOT else [])
        for page in PAGES
        if "```console" in text_of(page)
    ],
)
def test_the_examples_do_what_the_page_says(page, tmp_path):
    (tmp_path / "reference").symlink_to(ROOT / "reference")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for kind, title, body in BLOCK.findall(text_of(page)):
        if title:
            (tmp_path / title).write_text(body, encoding="utf-8")
        for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:] if kind == "console" else ():
            command, *promised = filter(None, step.splitlines())
            done = subprocess.run(
                command,
                shell=True,
                cwd=tmp_path,
                env=os.environ | {"PATH": path},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            assert done.returncode in ((0, 1, 3) if promised else (0,)), done.stdout
            shown = iter(done.stdout.splitlines())
            for line in promised:
                pattern = ".*".join(re.escape(part.strip()) for part in line.split("..."))
                assert any(re.fullmatch(pattern, each) for each in shown), (line, done.stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", text_of(page))
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
