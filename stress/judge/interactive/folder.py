"""The files that an interactor program is called with."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path


class Folder:
    """All cases share one folder, since making a new one takes longer than a dialogue."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="stress-interactor-"))
        self._owner = os.getpid()
        (self.path / "feedback").mkdir()

    def reset(self, files: Mapping[str, bytes]) -> None:
        """Leave only these files, and an empty folder for feedback."""
        for folder in (self.path, self.path / "feedback"):
            for entry in list(os.scandir(folder)):
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry)
                elif entry.name != "feedback":
                    shutil.rmtree(entry)
        for name, content in files.items():
            (self.path / name).write_bytes(content)

    def close(self) -> None:
        if os.getpid() == self._owner:
            shutil.rmtree(self.path, ignore_errors=True)
