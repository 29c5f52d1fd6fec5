import json

import pytest

from stress.errors import StressError
from stress.save import Metadata, Store


def test_format_version_1_opens_whole(tmp_path):
    record = {
        "version": 1,
        "solution": "불.cpp",
        "verdict": "WA",
        "seed": 7,
        "family": "random",
        "sanitized": False,
        "reference": "ab",
        "generator": "",
    }
    (tmp_path / "4355a46b.in").write_bytes(b"1\n")
    (tmp_path / "4355a46b.ans").write_bytes(b"2\n")
    (tmp_path / "4355a46b.json").write_text(json.dumps(record))
    store = Store(tmp_path)
    (case,) = map(store.load, store.paths())
    assert (case.input, case.answer) == (b"1\n", b"2\n")
    assert case.metadata == Metadata("불.cpp", "WA", 7, "random", False, "ab", "")
    written = Store(tmp_path / "new").save(case.input, case.answer, case.metadata)
    assert written.name == "4355a46b.in"
    assert json.loads(written.with_suffix(".json").read_bytes()).items() >= record.items()


def test_a_checkout_with_crlf_opens_as_saved(tmp_path):
    path = Store(tmp_path).save(b"1\n2\n", b"3\n", Metadata())
    path.write_bytes(b"1\r\n2\r\n")
    assert Store(tmp_path).load(path).input == b"1\n2\n"


def test_a_damaged_case_is_not_overwritten_when_it_is_found_again(tmp_path):
    store = Store(tmp_path)
    first = store.save(b"1\n", None, Metadata())
    first.write_bytes(b"damaged")
    assert store.load(store.save(b"1\n", None, Metadata())).input == b"1\n"
    assert first.read_bytes() == b"damaged"


def test_a_newer_format_is_refused_by_name(tmp_path):
    path = Store(tmp_path).save(b"1\n", None, Metadata())
    path.with_suffix(".json").write_text('{"version": 2}')
    with pytest.raises(StressError, match="newer release"):
        Store(tmp_path).load(path)


@pytest.mark.parametrize("wrong", [{"generator_seed": "7"}, {"owner": 3}, {"shrunk": "no"}])
def test_a_value_of_the_wrong_type_is_named(tmp_path, wrong):
    path = Store(tmp_path).save(b"1\n", None, Metadata(**wrong))
    with pytest.raises(StressError, match=f"{next(iter(wrong))} in .* has the wrong type"):
        Store(tmp_path).load(path)
