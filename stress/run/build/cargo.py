"""Run Cargo on the copy of a project, with the crates that the user has already fetched."""

import os
import re
import shutil
import time
from dataclasses import replace
from pathlib import Path

from stress.errors import StressError
from stress.run.build.compiling import CompileError, MissingCrate, run_compiler
from stress.run.build.sources.cargo import Project
from stress.run.languages import Words
from stress.run.platform import system
from stress.run.program import Program
from stress.shell import join_command

_TARGET = "stress_target"
_NOT_FETCHED = re.compile(r"--offline|offline mode|failed to download")
_SETTINGS = ("config.toml", "config")


def run_cargo(command: Words, folder: Path, program: Program, project: Project) -> None:
    # Crates are kept between builds, and Cargo goes by time: this makes it rebuild the user's own.
    tomorrow = time.time() + 24 * 3600
    for name in project.copies:
        os.utime(folder / name, (tomorrow, tomorrow))
    own = [project.root / ".cargo" / name for name in _SETTINGS] + [project.root / "vendor"]
    own = [
        each
        for each in own
        if each.exists() and each.resolve().is_relative_to(project.root.resolve())
    ]
    variables = {
        "CARGO_HOME": os.environ.get("CARGO_HOME") or str(Path.home() / ".cargo"),
        "RUSTUP_HOME": os.environ.get("RUSTUP_HOME") or str(Path.home() / ".rustup"),
        # Git's library gives up on a ~/.gitconfig that it may not read.
        "HOME": os.devnull,
        # Each project gets its own cache, since its build scripts can write there.
        "STRESS_PROJECT": str(project.root),
    }
    language = replace(
        program.language,
        visible=(*program.language.visible, *map(str, own)),
        environment=(*variables.items(), *program.language.environment),
    )
    settings = [f"--config={each}" for each in own if each.is_file()]
    real_root = f"--remap-path-prefix=={project.root}"
    command = (*command[:2], *settings, f"--target-dir={_TARGET}", *command[2:], real_root)
    try:
        run_compiler(command, language, folder, program)
    except CompileError as error:
        message = str(error).replace(str(folder), str(project.top))
        if _NOT_FETCHED.search(message):
            fetch = join_command(
                ["cargo", "fetch", "--manifest-path", str(project.top / project.target[1])]
            )
            first = message.splitlines()[0].removeprefix("error: ")
            raise MissingCrate(
                f"Cargo builds offline, and says: {first}. Run `{fetch}` once."
            ) from None
        if "could not compile" not in message:
            raise StressError(f"Cargo cannot build {program.source}:\n{message}") from None
        raise CompileError(message) from None
    name = project.name + Path(system.EXECUTABLE).suffix
    shutil.copy(next((folder / _TARGET).glob(f"**/release/{name}")), folder / system.EXECUTABLE)
    shutil.rmtree(folder / _TARGET)
