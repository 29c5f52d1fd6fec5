import zipfile

import pytest

from stress.errors import StressError
from stress.limits import MAX_INPUT_BYTES
from stress.save import read_cases, read_limited


@pytest.mark.parametrize("entry", ["../a.in", "/etc/a.in", "data\\..\\..\\a.in"])
def test_a_zip_entry_that_escapes_is_refused(tmp_path, entry):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(entry, "1\n")
    with pytest.raises(StressError, match="escapes"):
        read_cases(tmp_path / "a.zip")


def test_a_zip_that_claims_too_much_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.in", "1\n")
        archive.filelist[0].file_size = MAX_INPUT_BYTES + 1
    with pytest.raises(StressError, match="larger than the limit"):
        read_cases(tmp_path / "a.zip")


def test_an_oversize_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.in").open("wb") as file:
        file.truncate(MAX_INPUT_BYTES + 1)
    with pytest.raises(StressError, match="larger than the limit"):
        read_limited(tmp_path / "a.in")


def test_a_damaged_zip_is_named(write):
    with pytest.raises(StressError, match="not a zip"):
        read_cases(write("a.zip", "text"))


@pytest.mark.parametrize(
    "pair", ["in1.txt ans1.txt", "in_1.txt out_1.txt", "test/sample-1.in test/sample-1.out"]
)
def test_the_samples_of_other_tools_are_paired(write, tmp_path, pair):
    for name in (*pair.split(), "main.cpp", "metadata.json"):
        write(name, name)
    (case,) = read_cases(tmp_path)
    assert [case.read_input(), case.read_answer()] == pair.encode().split()


def test_cases_keep_their_group_and_pair_with_their_answers(write, tmp_path):
    for name in ["sample/1.in", "sample/1.ans", "secret/1.IN", "secret/1.OUT", "secret/2.in"]:
        write(f"data/{name}", name)
    assert [(case.name, case.read_answer()) for case in read_cases(tmp_path)] == [
        ("sample/1", b"sample/1.ans"),
        ("secret/1", b"secret/1.OUT"),
        ("secret/2", None),
    ]


@pytest.mark.parametrize(
    ("input", "answer", "name"),
    [
        ("tests/0#", "tests/0#.a", "0#"),
        ("#.in", "#.a", "#"),
        ("in/sum#.in", "out/sum#.out", "sum#"),
        ("in/#.txt", "out/#.txt", "#"),
        ("input/input0#.txt", "output/output0#.txt", "input0#"),
        ("sum.in.#", "sum.out.#", "sum.in.#"),
    ],
)
def test_other_judges_layouts_are_read(write, tmp_path, input, answer, name):
    for path in (input.replace("#", "1"), answer.replace("#", "1"), input.replace("#", "2")):
        write(path, path)
    write("readme.txt", "")
    assert [(case.name, case.read_answer()) for case in read_cases(tmp_path)] == [
        (name.replace("#", "1"), answer.replace("#", "1").encode()),
        (name.replace("#", "2"), None),
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32-be"])
@pytest.mark.parametrize("text", ["7", "3 4\r\n", "가나\n"])
def test_utf_16_is_named_with_or_without_its_mark(write, encoding, text):
    (case,) = read_cases(write("1.in", text.encode(encoding)))
    with pytest.raises(StressError, match=r"1\.in is in UTF-16"):
        case.read_input()


@pytest.mark.parametrize("name", ["a.yml", "a.TOML", "a.tar.gz", "page.html", "sol.cpp", "1.out"])
def test_a_file_that_is_no_input_is_not_taken_for_one(write, name):
    write("1.in", "4 4\n")
    with pytest.raises(StressError, match=r"not read from|is an answer"):
        read_cases(write(name, "cases: [{in: 4 4, out: 8}]"))


@pytest.mark.parametrize("name", ["01", "big.log", "sum.in.1", "made.out"])
def test_an_input_may_have_any_other_name(write, name):
    assert read_cases(write(name, "4 4\n"))[0].read_input() == b"4 4\n"
