import os
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def survivors(tmp_path, monkeypatch):
    """Gives the test a temporary folder, and lists the live processes that were told of it."""
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    def find():
        mark = os.fsencode(f"TMPDIR={scratch}/")
        return [int(p.name) for p in Path("/proc").glob("[0-9]*") if mark in environment_of(p)]

    find.scratch = scratch
    return find


def environment_of(process):
    try:
        return (process / "environ").read_bytes()
    except OSError:
        return b""
