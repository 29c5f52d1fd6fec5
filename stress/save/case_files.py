"""Other people's tests: a file, a folder or a zip of inputs beside their answers, or JSON."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from stress.errors import StressError
from stress.limits import MAX_ARCHIVE_BYTES, MAX_INPUT_BYTES, MEGABYTE
from stress.save.companion import COMPANION_SUFFIXES, CompanionProblem, parse_companion

#: An input's suffix, and those of its answer. The second pair is Waterloo's.
ANSWER_SUFFIXES = {".in": (".ans", ".out", ".a"), ".dat": (".diff", ".ans", ".out")}
#: Folders of a problem package whose inputs are not tests.
NOT_TESTS = {"__MACOSX", "invalid_input", "invalid_inputs", "invalid_answer", "invalid_output"}
#: An input may have any other suffix. Such a file may hold tests, but is not one itself.
OTHER_FORMATS = """.yaml .yml .toml .ini .xml .jsonl .ipynb .csv .xlsx .html .htm .md .tex .rtf .pdf
    .doc .docx .png .jpg .tar .gz .tgz .bz2 .xz .zst .7z .rar .kpp .interaction
    .c .cc .cpp .cs .go .java .js .kt .py .rs .sh .exe"""


@dataclass(frozen=True)
class CaseFile:
    """Its bytes are read on demand, as a suite can be larger than memory."""

    name: str
    #: The folder or the zip, and the files' paths within it.
    home: Path
    input_name: str
    answer_name: str | None
    #: By name, where they are no files but strings in JSON.
    contents: Mapping[str, bytes] = field(default_factory=dict, compare=False)

    @property
    def path(self) -> Path:
        return self.home / self.input_name

    @property
    def stem(self) -> str:
        """Its path within the folder or the zip, with no suffix."""
        return str(PurePosixPath(self.input_name).with_suffix(""))

    def read_input(self) -> bytes:
        return refuse_utf16(self.input_name, self._read(self.input_name))

    def read_answer(self) -> bytes | None:
        name = self.answer_name
        return None if name is None else refuse_utf16(name, self._read(name))

    def _read(self, name: str) -> bytes:
        if name in self.contents:
            return self.contents[name]
        if self.home.is_dir():
            return read_limited(self.home / name)
        try:
            with zipfile.ZipFile(self.home) as archive:
                return archive.read(name)
        except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise StressError(f"cannot unpack {name} from {self.home}: {error}") from None


def read_cases(source: Path) -> list[CaseFile]:
    """In natural order: 2 comes before 10."""
    if source.is_dir():
        names = (path.relative_to(source).as_posix() for path in files_under(source))
        cases = _pair(source, names)
    elif not source.exists():
        if not (files := input_files(source)):
            raise StressError(f"{source} does not exist")
        return [_single(file) for file in files]
    elif source.suffix.lower() == ".zip":
        cases = _pair(source, archive_names(source))
    elif problem := read_companion(source):
        if not problem.tests:
            raise StressError(f"{source} holds no tests")
        return [_embedded(source, str(at), *test) for at, test in enumerate(problem.tests, 1)]
    else:
        return [_single(source)]
    if not cases:
        raise StressError(f"{source} holds no cases: expected NAME.in with NAME.ans or NAME.out")
    return cases


def input_files(pattern: Path) -> list[Path]:
    """Return the path if it exists, or else the files that have a number in place of its `*`."""
    if pattern.exists() or "*" not in pattern.name:
        return [pattern] if pattern.exists() else []
    name = re.compile(r"\d+".join(map(re.escape, pattern.name.split("*"))))
    files = (file for file in pattern.parent.glob("*") if name.fullmatch(file.name))
    return sorted(files, key=lambda file: _natural(file.name))


def read_companion(path: Path) -> CompanionProblem | None:
    if path.suffix.lower() in COMPANION_SUFFIXES and not path.is_dir():
        return parse_companion(read_limited(path), path)
    return None


def files_under(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Unlike `rglob`, it follows a link to a folder, as packages share test groups that way."""
    if (real := folder.resolve()) not in above:
        for path in folder.glob("*"):
            if path.is_dir():
                yield from files_under(path, (*above, real))
            elif path.is_file():
                yield path


def refuse_utf16(name: object, data: bytes) -> bytes:
    """With no byte order mark, it shows in the zero byte beside each ASCII character."""
    has_zeros = b"\0" in data and re.search(rb"\A.?\0|\0[^\0]\0|\n\0", data)
    if has_zeros or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise StressError(f"{name} is in UTF-16, as PowerShell's > writes it: save it as UTF-8")
    return data


def read_limited(path: Path, limit: int = MAX_INPUT_BYTES) -> bytes:
    try:
        _refuse_oversize(str(path), path.stat().st_size, limit)
        with path.open("rb") as file:
            data = file.read(limit + 1)  # A pipe or a device has no size to ask for.
    except OSError as error:
        raise StressError(f"cannot read {path}: {error.strerror}") from None
    _refuse_oversize(str(path), len(data), limit)
    return data


def _embedded(home: Path, name: str, text: bytes, answer: bytes | None) -> CaseFile:
    contents = {f"{name}.in": text, f"{name}.ans": answer or b""}
    return CaseFile(name, home, f"{name}.in", f"{name}.ans" if answer else None, contents)


def _single(path: Path) -> CaseFile:
    if path.suffix.lower() in OTHER_FORMATS.split():
        raise StressError(
            f"tests are not read from a {path.suffix} file such as {path}: give NAME.in with "
            "NAME.ans, a folder or a zip of those, or Competitive Companion's JSON"
        )
    if path.suffix in ANSWER_SUFFIXES[".in"] and path.with_suffix(".in").is_file():
        raise StressError(f"{path} is an answer: give its input, {path.with_suffix('.in')}")
    beside = (name for name in _answer_names(path.name) if (path.parent / name).is_file())
    return CaseFile(path.stem, path.parent, path.name, next(beside, None))


def _answer_names(name: str) -> list[str]:
    """Where judges keep an input's answer: 1.ans, Polygon's 01.a, out/1.txt or ans1.txt."""
    path = PurePosixPath(name)
    by_suffix = [str(path.with_suffix(each)) for each in ANSWER_SUFFIXES.get(path.suffix, ())]
    mirrored = (re.sub(r"(?<![a-z])in(put)?(?![a-z])", word, name) for word in (r"out\1", "ans"))
    return [each for each in (*by_suffix, f"{name}.a", *mirrored) if each != name]


def _pair(home: Path, names: Iterable[str]) -> list[CaseFile]:
    files = {
        str(path.with_suffix(path.suffix.lower())): name
        for name in names
        if not (path := PurePosixPath(name.replace("\\", "/"))).name.startswith(".")
        and NOT_TESTS.isdisjoint(path.parts)
    }
    answers = {key: next(filter(None, map(files.get, _answer_names(key))), None) for key in files}
    inputs = [key for key in files if PurePosixPath(key).suffix in ANSWER_SUFFIXES]
    if not inputs:
        # With no suffix to go by, an input is a file that is named like one with an answer.
        patterns = {_pattern(key) for key in files if answers[key]}
        inputs = [key for key in files if _pattern(key) in patterns]
    stems = {key: re.sub(r"\.(in|dat|txt)$", "", key) for key in inputs}
    wrapper = _shared_folder(list(stems.values()))
    return [
        CaseFile(stems[key].removeprefix(wrapper), home, files[key], answers[key])
        for key in sorted(inputs, key=lambda key: _natural(stems[key]))
    ]


def _pattern(name: str) -> str:
    path = PurePosixPath(name)
    return str(path.parent) if path.parent.name in ("in", "input") else re.sub(r"\d+", "0", name)


def _shared_folder(names: list[str]) -> str:
    folder = names[0].rpartition("/")[0] if names else ""
    while folder and not all(name.startswith(folder + "/") for name in names):
        folder = folder.rpartition("/")[0]
    return folder and folder + "/"


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def archive_names(path: Path) -> list[str]:
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    except zipfile.BadZipFile:
        raise StressError(f"{path} is not a zip archive, or is damaged") from None
    _refuse_oversize(f"{path}, unpacked,", sum(e.file_size for e in entries), MAX_ARCHIVE_BYTES)
    for entry in entries:
        name = PurePosixPath(entry.filename.replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts:
            raise StressError(f"{path} is refused: its entry {entry.filename} escapes its folder")
        _refuse_oversize(f"{entry.filename} in {path}", entry.file_size, MAX_INPUT_BYTES)
    return [entry.filename for entry in entries]


def _refuse_oversize(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise StressError(f"{what} is larger than the limit of {limit // MEGABYTE:,} MB")
