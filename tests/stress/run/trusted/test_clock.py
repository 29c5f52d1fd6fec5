"""A generator's clock trips no guard that the real one would leave alone, and still moves."""

import pytest

PYTHON = """
    import time
    start, looks = time.time(), 0
    while looks < 50_000 and time.time() - start < 0.3:
        looks += 1
    while time.time() - start < 0.02:
        pass
    print(looks)
"""
CPP = """
    #include <chrono>
    #include <cstdio>
    #include <ctime>
    using namespace std::chrono;
    int main() {
        auto start = steady_clock::now();
        long looks = 0, second = time(0);
        while (looks < 50000 && steady_clock::now() - start < 50ms && time(0) == second &&
               clock() < CLOCKS_PER_SEC / 20)
            looks++;
        while (steady_clock::now() - start < 20ms) {}
        printf("%ld\\n", looks);
    }
"""
JAVA = """
    public class Gen { public static void main(String[] words) {
        long start = System.currentTimeMillis(), looks = 0;
        while (looks < 50000 && System.currentTimeMillis() - start < 500) looks++;
        while (System.currentTimeMillis() - start < 20) {}
        System.out.println(looks);
    } }
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("gen.py", PYTHON, id="python"),
        pytest.param("gen.cpp", CPP, marks=[pytest.mark.needs("g++"), pytest.mark.slow], id="c++"),
        pytest.param(
            "Gen.java", JAVA, marks=[pytest.mark.needs("javac"), pytest.mark.slow], id="java"
        ),
    ],
)
def test_a_time_guard_is_not_tripped_and_a_timed_loop_ends(generator, name, source):
    assert generator(source, name=name).generate([7]) == [b"50000\n"]
