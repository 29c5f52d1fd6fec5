"""From a user's source to a cached Program."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from stress.errors import StressError
from stress.run import sandbox
from stress.run.adaptation import AS_SAVED, Adaptation
from stress.run.build import cargo, kotlin, support
from stress.run.build.compiling import CompileError, MissingCrate, SettingsRefused, run_compiler
from stress.run.build.entries import builds_folder, is_whole, key_of
from stress.run.build.headers import LIST_THEM, current_build, record_headers
from stress.run.build.sources import Sources, read_sources, with_companions
from stress.run.build.tools import expand, find_tool, identity
from stress.run.languages import Language, Toolchain
from stress.run.outcome import with_users_names
from stress.run.platform import system
from stress.run.program import Program
from stress.run.visible import may_use

#: Some systems ship no static C library, and some flags rule it out.
_NOT_STATIC = re.compile(r"cannot find -l(stdc\+\+|m|c)\b|-static with")
#: A pragma or macro before the include could make a precompiled header mean something else.
_STARTS_WITH_ALL_HEADERS = re.compile(
    r"(?>\s+|//.*|/\*[\s\S]*?\*/)*+#\s*include\s*<bits/stdc\+\+\.h>"
)


def build(
    source: Path,
    toolchain: Toolchain,
    *,
    sanitize: bool = False,
    trusted: bool = False,
    adaptation: Adaptation = AS_SAVED,
) -> Program:
    """Safe to call from many processes at once."""
    if not source.exists():
        raise StressError(f"{source}: no such file")
    usual = toolchain.language_of(source)
    try:
        return _build(source, usual, sanitize, trusted, adaptation)
    except MissingCrate:
        # Many projects list every crate that the judge has, and use none.
        rust = next(row for row in toolchain.languages if row.name == "rust")
        main = read_sources(source, usual, sandbox.is_on(usual)).files[0]
        with suppress(CompileError):
            return _build(main, usual, False, trusted, replace(adaptation, language=rust))
        raise


def rebuilt(program: Program, *flags: str, sanitize: bool = False) -> Program:
    """Build the program again, with more flags or under the sanitizers."""
    language = replace(program.language, flags=(*program.language.flags, *flags))
    adaptation = replace(program.adaptation, language=language) if flags else program.adaptation
    return _build(program.source, language, sanitize, program.trusted, adaptation)


def _build(
    source: Path, usual: Language, sanitize: bool, trusted: bool, adaptation: Adaptation
) -> Program:
    language = adaptation.language or usual
    sources = read_sources(source, language, confined := sandbox.is_on(language))
    compiler, launcher = _tools(language)
    warm = "" if sources.must_run_cold else language.warm_here
    program = Program(
        source=source,
        language=language,
        digest="",
        files=(),
        rejections=(),
        sanitized=sanitize and language.sanitizable,
        trusted=trusted,
        folder=Path(),
        copy=Path(sources.main),
        compiler=compiler,
        launcher=launcher,
        main_class=sources.main_class,
        warm=warm,
        adaptation=adaptation,
    )
    more = None if source.is_dir() else with_companions(sources, language, confined)
    # That build exists only if these very sources once failed alone.
    if more and is_whole(builds_folder() / _key(program, more, usual.name)):
        return _built(program, more, usual.name)
    try:
        return _built(program, sources, usual.name)
    except CompileError as alone:
        if not more:
            raise
        try:
            return _built(program, more, usual.name)
        except CompileError as together:
            # Java's neighbours may be unrelated, and then only add errors.
            errors = (alone, together) if language.is_jvm else (together,)
            raise min(errors, key=lambda error: len(str(error))) from None


def _built(program: Program, sources: Sources, language: str) -> Program:
    digest = key_of(language, sources.digest)
    program = replace(program, digest=digest, files=sources.files, rejections=sources.rejections)
    folder, headers = current_build(
        _key(program, sources, language),
        lambda folder: _fill(folder, program, sources),
        sources.files[0].parent,
    )
    # A confined compiler wrote that list, and the program will be shown its files.
    is_free, home = not sandbox.is_on(program.language), sources.files[0].parent
    files = (*sources.files, *(each for each in headers if is_free or may_use(each, home)))
    program = replace(program, files=files, folder=folder, copy=folder / sources.main)
    is_kotlin = program.language.syntax == "kotlin"
    return replace(program, main_class=kotlin.main_class(folder)) if is_kotlin else program


def missing_tool(source: Path, toolchain: Toolchain) -> str | None:
    """Why this machine cannot build the source's language, if it cannot."""
    try:
        _tools(toolchain.language_of(source))
    except StressError as error:
        return str(error)
    return None


def _tools(language: Language) -> tuple[str, str]:
    compiler = find_tool(language.command, language) if language.command else ""
    for template in (language.build, language.run):
        if template and "{" not in template[0]:
            find_tool(template[0], language, beside=compiler)
        if not compiler and "{command}" in template:
            raise StressError(f"{language.name} uses {{command}}, but sets no `command`.")
    first = language.run[0]
    return compiler, "" if "{" in first else find_tool(first, language, beside=compiler)


def _builder(program: Program) -> str:
    first = program.language.build[0] if program.language.build else "{command}"
    return program.compiler if "{" in first else find_tool(first, program.language)


def _key(program: Program, sources: Sources, language: str) -> str:
    builder = _builder(program)
    return key_of(
        key_of(language, sources.digest),
        sources.project and sources.project.top,
        sources.copies,
        program.language,
        builder and identity(builder),
        program.sanitized,
        _is_native(program) and support.native_sources(),
    )


def _is_native(program: Program) -> bool:
    return program.warm == "native" or program.language.syntax == "c"


def _fill(folder: Path, program: Program, sources: Sources) -> None:
    for name, content in sources.copies.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        if content.startswith((b"#!", b"\x7fELF")) or name in ("build", "run"):
            (folder / name).chmod(0o755)
    try:
        if program.language.build:
            _compile_as_saved_or_pasted(folder, program, sources)
        elif "build" in sources.copies:
            has_interpreter = sources.copies["build"].startswith((b"#!", b"\x7fELF"))
            script = ("./build",) if has_interpreter else ("sh", "build")
            run_compiler(script, program.language, folder, program)
            if not (folder / "run").exists():
                raise CompileError("The `build` script made no file named `run`.")
    except CompileError as error:
        if program.language.build and _refuses_any_source(str(error), folder, program, sources):
            name = program.language.name
            raise SettingsRefused(
                f"The compiler refuses the settings of {name}:\n{error}"
            ) from None
        named = replace(program, folder=folder, copy=folder / sources.main)
        message = re.sub(r"stress_more/\d+/", "", str(error))
        raise CompileError(with_users_names(message, named)) from None


def _refuses_any_source(message: str, folder: Path, program: Program, sources: Sources) -> bool:
    """An empty file lacks only `main`."""
    if sources.main in message or "main" in message.lower() or len(sources.compiled) > 1:
        return False
    (folder / sources.main).write_bytes(b"")
    try:
        _compile(folder, program, sources)
    except CompileError as error:
        return str(error) == message
    return False


def _compile_as_saved_or_pasted(folder: Path, program: Program, sources: Sources) -> None:
    """Some languages refuse a comment in another encoding, which a judge's form would convert."""
    try:
        _compile(folder, program, sources)
    except CompileError:
        if "\ufffd" not in sources.text or sources.copies[sources.main] == sources.text.encode():
            raise
        (folder / sources.main).write_bytes(sources.text.encode())
        _compile(folder, program, sources)


def _compile(folder: Path, program: Program, sources: Sources) -> None:
    language = program.language
    object_of = partial(support.native_object, language=language, compiler=program.compiler)
    hook = program.warm == "native" and object_of(support.FORK_SERVER)
    can_wrap = _is_native(program) and (system.IS_LINUX or system.IS_WINDOWS)
    wrappers = [object_of(source) for source in support.WRAPPERS if can_wrap]
    wrappers = wrappers if all(wrappers) else []
    static = ("-static",) if can_wrap and language.syntax == "c" else ()
    values: dict[str, Sequence[str]] = {
        "command": [program.compiler],
        "std": [language.std],
        "flags": language.flags,
        "mode": language.sanitize if program.sanitized else static,
        "include": [f"-I{path}" for path in language.include],
        "hook": _for_linker([hook] if hook else [], language),
        "source": sources.compiled,
        "original": [str(program.files[0])],
        "output": [system.EXECUTABLE],
    }
    if wrappers:
        wraps = "".join(f",--wrap={name}" for name in support.WRAPPED_CALLS)
        place = "source" if language.syntax == "c" else "hook"
        values[place] = [*values[place], *_for_linker(wrappers, language), f"-Wl{wraps}"]
    if language.syntax == "c":
        values["source"] = (
            [LIST_THEM, *values["source"]] if wrappers or not can_wrap else values["source"]
        )
        if header := _precompiled_header(language, sources, values):
            values["include"] = [*values["include"], f"-I{header}"]
        values["include"] = ["-iquote", str(program.files[0].parent), *values["include"]]
        values["include"] = [*values["include"], "-idirafter", str(support.SPARE_HEADERS)]
    if sources.project:
        cargo.run_cargo(expand(language.build, values), folder, program, sources.project)
        return
    try:
        run_compiler(expand(language.build, values), language, folder, program)
    except CompileError as error:
        if program.sanitized or not _NOT_STATIC.search(str(error)):
            raise
        run_compiler(expand(language.build, {**values, "mode": ()}), language, folder, program)
    if language.syntax == "c":
        record_headers(folder, program)
    elif language.syntax == "kotlin":
        kotlin.unpack_own_classes(folder)


def _for_linker(objects: Sequence[Path | None], language: Language) -> list[str]:
    """Past a C compiler, which a flag may have told to take every file for source."""
    prefix = ["-Xlinker"] if language.syntax == "c" else []
    return [word for path in objects for word in (*prefix, str(path))]


def _precompiled_header(
    language: Language, sources: Sources, values: Mapping[str, Sequence[str]]
) -> Path | None:
    comes_first = _STARTS_WITH_ALL_HEADERS.match(sources.text) and "-include" not in language.flags
    if "{include}" not in language.build or not comes_first:
        return None
    options = language.build[: language.build.index("{include}") + 1]
    return support.precompiled_header(language, expand(options, values))
