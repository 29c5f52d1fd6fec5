"""The command, environment and resource limits with which a program's server starts."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from stress.errors import StressError
from stress.limits import MEGABYTE
from stress.run import sandbox
from stress.run.build import kotlin, support
from stress.run.build.tools import environment, expand
from stress.run.languages import Words
from stress.run.launch import Launch, host_command
from stress.run.modes import FORKED_PYTHON, FRESH, JVM, RERUN
from stress.run.platform.system import EXECUTABLE
from stress.run.program import Program

SMALLEST_STACK = 8
LARGEST_STACK = 2048
#: Address space that is reserved and never touched is free, so this only backs up the Watch.
DATA_MARGIN = 4096
#: Each thread reserves a stack as large as the main one's, and Node alone starts several.
THREAD_STACKS = 16
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigfpe=1:print_legend=0"
    ":malloc_context_size=4:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


def launch_of(program: Program, megabytes: int, mode: str, arguments: Sequence[str]) -> Launch:
    language = program.language
    variables = _variables(program)
    if program.sanitized:
        # Finding a report's source lines is slow, and only the fresh run's report is shown.
        lines = ":symbolize=0" if mode != FRESH else ""
        variables |= {name: options + lines for name, options in SANITIZER_OPTIONS.items()}
    if mode == RERUN and language.syntax == "c":
        variables["STRESS_RERUN"] = "1"
    mode, host = _host(program, mode)
    agent = _java_agent(program)
    command = _command(program, megabytes, mode, host, agent)
    is_java = language.is_jvm
    stack = min(max(megabytes, SMALLEST_STACK), LARGEST_STACK)
    data = megabytes + max(DATA_MARGIN, THREAD_STACKS * stack)
    launch = Launch(
        (*command, *arguments),
        variables,
        mode=mode,
        stack=0 if is_java else stack * MEGABYTE,
        data=0 if is_java or program.sanitized else data * MEGABYTE,
        watch_memory=not is_java,
        access=sandbox.access_to_run(program, host, agent and os.path.dirname(agent)),
        names_refusals=sandbox.is_watching(program),
    )
    if not launch.access or program.adaptation.is_watched:  # A probe may fail in any way.
        return launch
    return replace(launch, check=partial(sandbox.check_run, program, mode == FRESH))


def _variables(program: Program) -> dict[str, str]:
    # A generator that walks a set of strings must print the same input for the same seed.
    hashing = {"PYTHONHASHSEED": "0"} if program.trusted else {}
    return environment(program.language, building=False) | hashing | program.adaptation.variables


def _java_agent(program: Program) -> str:
    if not (program.language.is_jvm and program.adaptation.file_variables):
        return ""
    classes = support.jvm_host_classes(program)
    return str(classes / support.JAVA_AGENT) if classes else ""


def _host(program: Program, mode: str) -> tuple[str, str]:
    """The mode that can be had, and the shared build that it uses, if any."""
    language, adaptation = program.language, program.adaptation
    prints_stacks = language.is_jvm and adaptation.stack_interval
    if mode == JVM or prints_stacks or (language.syntax == "java" and adaptation.draws):
        classes = support.jvm_host_classes(program)
        return (mode, str(classes)) if classes else (FRESH, "")
    if mode == FORKED_PYTHON:
        return mode, str(support.fork_server_library(language) or "")
    return mode, ""


def _command(program: Program, megabytes: int, mode: str, host: str, agent: str) -> Words:
    language = program.language
    classes_or_binary = str(program.adaptation.link or program.folder / EXECUTABLE)
    # Java splits a class path at the first of these, and an agent's path at the second.
    for sign in (os.pathsep, "=")[: 1 + bool(agent)] if language.is_jvm else ():
        if sign in str(program.folder.parent):
            raise StressError(
                f"Java cannot run from the cache {program.folder.parent}, as its path has a "
                f"{sign!r}. Set STRESS_CACHE to another folder."
            )
    # The old generation alone holds the limit, since one large array cannot span generations.
    young = max(megabytes // 8, 4)
    values: dict[str, Sequence[str]] = {
        "command": [program.compiler],
        "std": [language.std],
        "flags": language.flags,
        "source": [str(program.copy)],
        "original": [str(program.copy if program.source.is_dir() else program.files[0])],
        "output": [classes_or_binary],
        "megabytes": [str(megabytes)],
        "heap": [f"-Xmx{megabytes + young}m", f"-Xmn{young}m"],
        "main": [program.main_class],
    }
    if language.syntax == "python":
        files = (str(program.copy), str(program.files[0]))
        values["main"] = [*host_command("python"), mode or "cold", host, *files]
    elif host:
        values["output"] = [host]
        starter = "StressHost" if mode == JVM else "FreshGenerator"
        starter = "Stacks" if program.adaptation.stack_interval else starter
        values["main"] = [f"stresshost.{starter}", classes_or_binary, program.main_class]
    if language.syntax == "kotlin":
        values["output"] = [os.pathsep.join((*values["output"], str(program.folder / kotlin.JAR)))]
    if agent:
        values["main"] = [f"-javaagent:{agent}", *values["main"]]
    if language.syntax == "javascript" and program.trusted:
        values["source"] = values["original"]  # It may read data from its own folder.
    if language.syntax == "javascript" and program.adaptation.file_variables:
        values["source"] = ["--require", str(support.NODE_FILES), *values["source"]]
    first, *rest = expand(language.run, values)
    return (program.launcher or first, *rest)
