import json
import threading
from http.client import HTTPConnection

import pytest

from stress.cli.listening import MOST_BYTES, open_server

SUM = {
    "name": "A. Sum",
    "timeLimit": 1500,
    "memoryLimit": 64,
    "tests": [{"input": "3\n1 2 4\n", "output": "7\n"}, {"input": "2\n5 9\n", "output": "14\n"}],
}


@pytest.fixture
def send(tmp_path):
    with open_server([0], tmp_path / "out", lambda text: None) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()

        def post(body, **headers):
            connection = HTTPConnection(*server.server_address, timeout=30)
            text = body if isinstance(body, bytes) else json.dumps(body).encode()
            connection.request("POST", "/", text, headers)
            status = connection.getresponse().status
            connection.close()
            return status

        yield post
        server.shutdown()
        thread.join()


def folders(tmp_path):
    return sorted(path.name for path in tmp_path.glob("out/*"))


@pytest.mark.slow
def test_a_received_problem_is_replayed_and_fuzzed_with_its_limits(send, sums, write, report):
    write("wrong.py", "input(); print(sum(map(int, input().split())) % 15)")
    assert send(SUM, Origin="chrome-extension://abcdef") == 200
    replayed = report("replay", "out/a-sum", "wrong.py", exit=0)
    (result,) = replayed["results"]
    assert (replayed["cases"], result["time_limit"], result["memory_limit"]) == (2, 6.5, 160)
    fuzz = ("fuzz", "out/a-sum", "wrong.py", "--ref", "brute.py", "--count", 300)
    (result,) = report(*fuzz, exit=3)["results"]
    assert (result["legality"], result["time_limit"]) == ("drafted", 6.5)


def test_names_stay_within_the_folder_and_replace_nothing(send, tmp_path):
    for name in ("A. Sum", "A. Sum", "../../x", "", "CON", "두 수의 합", "\ud800"):
        assert send({**SUM, "name": name}) == 200
    assert send({**SUM, "timeLimit": 3000}) == 200
    expected = ["a-sum", "a-sum-2", "problem", "problem-2", "problem-con", "x", "두-수의-합"]
    assert folders(tmp_path) == expected
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_web_pages_large_bodies_and_other_texts_are_refused(send, tmp_path):
    assert send(SUM, Origin="https://example.com") == send(SUM, Origin="null") == 403
    assert send(b"", **{"Content-Length": str(MOST_BYTES + 1)}) == 413
    assert send(b"{") == send(b"[]") == send(b"\xff") == 400
    assert folders(tmp_path) == []
