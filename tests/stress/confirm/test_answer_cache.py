import os

import pytest

from stress.confirm.answer_cache import AnswerCache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("STRESS_CACHE", str(tmp_path))
    return tmp_path / "answers"


def test_an_answer_belongs_to_its_input_and_its_solver():
    AnswerCache("solver").put(b"input", b"answer\n")
    assert AnswerCache("solver").get(b"input") == b"answer\n"
    assert AnswerCache("solver").get(b"other") is None
    assert AnswerCache("edited").get(b"input") is None


def test_a_damaged_entry_is_a_miss(folder):
    AnswerCache("solver").put(b"input", b"12345\n")
    (entry,) = folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:-2])
    assert AnswerCache("solver").get(b"input") is None


def test_the_least_recently_used_entry_goes_first(folder):
    cache = AnswerCache("solver", capacity=250_000)
    for text in (b"a", b"b"):
        cache.put(text, b"x" * 100_000)
    for entry in folder.iterdir():
        os.utime(entry, (0, 0))
    cache.get(b"a")
    cache.put(b"c", b"x" * 100_000)
    assert [cache.get(text) is not None for text in (b"a", b"b", b"c")] == [True, False, True]
