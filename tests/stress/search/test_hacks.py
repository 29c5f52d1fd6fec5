"""Inputs that are aimed at a hash or a pivot which a solution's source holds."""

import json

import pytest

from stress import Format, Int, Line, List, Rows, String
from stress.generate import Recipe, Size, against_hashes, against_pivots, draw
from stress.run import constants_in

P, Q = 10**9 + 7, 998_244_353
N = Int("N", 1, 1000)
WORD, NUMBERS = Format(N, String("s", N)), Format(N, Line(List("a", N, Int("v", 1, 10**9))))
WORDS = """
from stress import Format, Int, Problem, Rows, String
N = Int("N", 1, 3)
PROBLEM = Problem(Format(N, Rows("w", N, String("s", 9))), lambda w: len(set(w)))
"""
HASHED = """
#include <stdio.h>
int main(void) {
    long long h[3] = {0}, n, different = 0;
    char s[10];
    for (int i = !scanf("%lld", &n); i < n && scanf("%s", s); i++) {
        for (char *c = s; *c; c++) h[i] = (h[i] * 257 + *c) % 998244353;
        different += (i < 1 || h[i] != h[i - 1]) && (i < 2 || h[i] != h[0]);
    }
    printf("%lld\\n", different);
}
"""


def guesses(source, trusted=(), description=WORD):
    return list(map(str, against_hashes(description, source, constants_in(source), trusted)))


@pytest.mark.parametrize(
    ("source", "hashes"),
    [
        ("const int B = 131, M = 1e9 + 7; h[i] = (h[i - 1] * B + s[i]) % M;", f"131/{P}"),
        ("#define B 233\nunsigned long long p[100005]; p[i] = p[i - 1] * B;", f"233/{2**64}"),
        ("h = 5381; for (c : s) h = h * 33 + c;", f"33/{2**64}"),
        ("Hash<31, (int)1e9+7> a; Hash<37, 998'244'353> b;", f"31/{P},37/{Q}"),
        ("long[] B = {29, 31}; long M = 1_000_000_007L; g *= B[k];", f"29/{P},31/{P}"),
        ("A, M = 911382323, 972663749\nh.append((h[-1] * A + c) % M)", "911382323/972663749"),
        ("const M: u64 = (1u64 << 61) - 1; h = mul(h, 10007) + c;", f"10007/{2**61 - 1}"),
    ],
)
def test_a_hash_is_among_the_first_guesses_however_it_is_written(source, hashes):
    assert f"anti-hash:{hashes}" in guesses(source)[:8]


def test_no_guess_is_made_where_nothing_is_hashed():
    assert not guesses("print(len(input()) * 31 % 1000000007)")
    assert not guesses("total = total * 31 % 1000000007", description=NUMBERS)


def test_no_guess_could_break_the_references_own_hash():
    double = "a = (a * 31 + c) % 1000000007; b = (b * 37 + c) % 998244353"
    left = guesses(double, trusted={31, P})
    assert f"anti-hash:37/{Q}" in left
    assert not any(f"31/{P}" in each or f"31/{2**64}" in each for each in left)


def test_only_a_source_that_may_partition_gets_the_lists_for_quicksorts():
    assert against_pivots(NUMBERS, ["x = a[(l + r) >> 1]; t = a[i]; a[i] = a[j]; a[j] = t;"])
    assert not against_pivots(NUMBERS, ["mid = (l + r) / 2; if (a[mid] < x) l = mid + 1;"])


def test_queries_compare_the_blocks_that_collide():
    a, c = Int("a", 1, N), Int("c", 1, N)
    queries = Rows("q", Int("Q", 1000, 1000), a, Int("b", a, N), c, Int("d", c, N))
    description = Format(N, String("s", N), queries)

    def hashed(word):
        return sum(ord(letter) * 131**at for at, letter in enumerate(word)) % P

    def collides(s, q, **_):
        pairs = ((s[a - 1 : b], s[c - 1 : d]) for a, b, c, d in q)
        return any(one != other and hashed(one) == hashed(other) for one, other in pairs)

    (family,) = against_hashes(description, "hash", [131, P], ())[:1]
    inputs = (draw(description, Recipe(seed, Size(30), family)) for seed in range(20))
    assert sum(collides(**values) for values in inputs) >= 3


@pytest.mark.slow
@pytest.mark.needs("gcc")
def test_a_search_finds_two_words_with_one_hash(cli, tmp_path):
    (tmp_path / "words.py").write_text(WORDS)
    (tmp_path / "hashed.c").write_text(HASHED)
    run = cli("fuzz", "words.py", "hashed.c", "--count", 3000, "--json", "--no-sanitize")
    (result,) = json.loads(run.stdout)["results"]
    count, first, second = result["input"].split()
    assert (result["verdict"], count) == ("WA", "2")
    assert first != second
