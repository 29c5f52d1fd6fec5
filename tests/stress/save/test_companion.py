import json

import pytest

from stress.errors import StressError
from stress.save import read_cases, read_companion


def test_each_test_is_a_case_and_an_empty_output_is_no_answer(tmp_path):
    tests = [{"input": "1\n", "output": "가\n"}, {"input": "", "output": ""}, {"input": "2\n"}]
    (path := tmp_path / "a.json").write_text(json.dumps({"name": "A", "tests": tests}))
    found = [(case.name, case.read_input(), case.read_answer()) for case in read_cases(path)]
    assert found == [("1", b"1\n", "가\n".encode()), ("2", b"2\n", None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "is not JSON"),
        ("[1]", "Competitive Companion"),
        ('{"tests": [{"input": 3}]}', "Competitive Companion"),
        ('{"tests": []}', "holds no tests"),
        ('{"tests": [], "timeLimit": "2 s"}', "timeLimit in .* milliseconds"),
        ('{"tests": [], "memoryLimit": 268435456}', "memoryLimit in .* MB"),
    ],
)
def test_other_json_is_refused(tmp_path, text, cause):
    (path := tmp_path / "a.json").write_text(text)
    with pytest.raises(StressError, match=cause):
        read_cases(path)


def test_limits_may_be_strings(write):
    sent = read_companion(write("a.json", '{"tests": [], "timeLimit": "500", "memoryLimit": "64"}'))
    assert (sent.seconds, sent.megabytes) == (0.5, 64)
