from pathlib import Path

import pytest

from stress.limits import Limits
from stress.run import Request, Runner, build, load_toolchain

pytestmark = pytest.mark.needs("g++")


@pytest.fixture
def program(tmp_path):
    return build(Path(__file__).with_name("programs") / "keeps_state.cpp", load_toolchain(tmp_path))


def endings(runner, requests):
    return [(run.stdout, run.exit_code) for run in runner.run_many(requests, Limits(10))]


def test_cases_that_share_a_process_see_nothing_of_one_another(program):
    requests = [Request(b"%d\n" % n, (f"word{n}",)) for n in (1, 500, 2, 3, 1)] * 30
    with Runner(program, reruns=True) as shared, Runner(program, warm=False) as fresh:
        assert endings(shared, requests) == endings(fresh, requests[:5]) * 30
        assert shared.shares_a_process


def test_a_crash_is_left_to_a_process_of_its_own(program):
    requests = [Request(b"1\n"), Request(b"4\n"), Request(b"2\n")]
    with Runner(program, reruns=True) as shared, Runner(program, warm=False) as fresh:
        assert endings(shared, requests) == endings(fresh, requests)
        assert shared.is_warm
        assert not shared.shares_a_process


def test_one_process_serves_a_program_with_many_pages_of_globals(write, tmp_path):
    source = """
        #include <cstdio>
        #include <unistd.h>
        #include <sys/syscall.h>
        #include <vector>
        std::vector<int> lists[100001];
        int main() {
            lists[100000].push_back(1);
            printf("%zu %ld", lists[100000].size(), syscall(SYS_getpid));
        }
    """
    program = build(write("lists.cpp", source), load_toolchain(tmp_path), trusted=True)
    with Runner(program, reruns=True) as shared:
        (only,) = set(endings(shared, [Request(b"")] * 300))
    assert only[0].startswith(b"1 ")
