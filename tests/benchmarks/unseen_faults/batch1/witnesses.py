"""For each faulty solution in this batch, a legal input on which it fails."""

from collections.abc import Callable, Iterable, Sequence

Road = tuple[int, int, int]


def _maze(rows: Sequence[Sequence[str]]) -> str:
    return f"{len(rows)} {len(rows[0])}\n" + "".join("".join(row) + "\n" for row in rows)


def _sea(n: int, cell: Callable[[int, int], int], shark: tuple[int, int]) -> str:
    rows = [[9 if (r, c) == shark else cell(r, c) for c in range(n)] for r in range(n)]
    return f"{n}\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def _town(n: int, roads: Sequence[Road], followers: Iterable[int]) -> str:
    starts = list(map(str, followers))
    lines = [f"{n} {len(roads)} {len(starts)}", *(f"{a} {b} {t}" for a, b, t in roads)]
    return "\n".join([*lines, " ".join(starts)]) + "\n"


def _serpentine() -> str:
    n = 401
    rows = [["#"] * n for _ in range(n)]
    for r in range(1, n - 1, 2):
        rows[r][1:-1] = "." * (n - 2)
        rows[r + 1][n - 2 if r % 4 == 1 else 1] = "."
    rows[1][1] = "J"
    return _maze(rows)


def _diagonal_corridor() -> str:
    n = 60
    rows = [["#"] * (n + 2) for _ in range(n + 2)]
    for total in range(2, 2 * n + 1):
        diagonal = list(range(max(1, total - n), min(n, total - 1) + 1))
        if total % 3 == 1:
            diagonal = [diagonal[0] if total % 2 else diagonal[-1]]
        for r in diagonal:
            rows[r][total - r] = "."
    rows[1][1] = "J"
    rows[n + 1][n] = "."
    return _maze(rows)


def _many_fires() -> str:
    # The first fire in reading order is the only one that stops the runner.
    n = 200
    top = ["#.F", "#.#", "#J#", "###"]
    return _maze([row.ljust(n, "#") for row in top] + ["F" * n] * (n - 4))


def _winding_sea() -> str:
    def cell(r: int, c: int) -> int:
        if r % 2:
            return 0 if c == (19 if r % 4 == 1 else 0) else 6
        return 1 if (r, c) == (18, 0) else 0

    return _sea(20, cell, (0, 0))


def _wide_tie() -> str:
    fish = {(0, 17), (1, 0), (19, 0)}
    return _sea(20, lambda r, c: int((r, c) in fish), (1, 9))


def _improving_hubs() -> str:
    n, feeders = 200_000, 9_999
    roads = [(1, 2, 1)]
    for i in range(feeders):
        roads += [(1, 5 + i, 1), (5 + i, 3, 10_000 - i), (5 + i, 4, 10_000 - i)]
    first = 5 + feeders
    leaves = n + 1 - first
    for i in range(leaves):
        leaf = first + i * 7_919 % leaves
        roads += [(3, leaf, 10_000), (4, leaf, 10_000)]
    return _town(n, roads, [2])


def _close_finish() -> str:
    # She reaches the middle of the path one unit before the follower does.
    n = 8_001
    roads = [(v, v + 1, 9_999 if v == 4_000 else 10_000) for v in range(1, n)]
    return _town(n, roads, [n])


def _most_roads() -> str:
    n = 125_000
    roads = [(v, v + s, 1 + v * s % 10_000) for s in range(1, 5) for v in range(1, n - s + 1)]
    return _town(n, roads, [n])


def _star() -> str:
    n = 200_000
    return _town(n, [(1, v, 1) for v in range(2, n + 1)], range(2, n // 2))


def _every_leaf_improves() -> str:
    n = 200_000
    roads = [(1, 2, 1), (1, 3, 1)]
    roads += [(1, v, 10_000) for v in range(4, n + 1)]
    roads += [(2, 4 + i * 7_919 % (n - 3), 1 + i % 9_000) for i in range(n - 3)]
    return _town(n, roads, [3])


WITNESSES: dict[str, Callable[[], str]] = {
    "fire/short_minutes.cpp": _serpentine,
    "fire/small_ring_queue.cpp": _many_fires,
    "fire/nearest_exits_only.cpp": lambda: _maze(["F.####", "#J....", "######"]),
    "fire/half_the_cells_cap.cpp": _diagonal_corridor,
    "fire/flat_index_wraps.cpp": lambda: _maze(["###F", ".J##", "####"]),
    "fire/border_fire_stops.py": lambda: _maze(["F..##", "##.##", "##J##", "#####"]),
    "fire/packed_base_1000.java": lambda: _maze(["#" * 1000, "#" * 998 + "J.", "#" * 1000]),
    "baby-shark/sentinel_100.cpp": _winding_sea,
    "baby-shark/tie_key_four_bits.cpp": _wide_tie,
    "baby-shark/byte_visit_stamp.cpp": lambda: _sea(
        20, lambda r, c: int(max(r, c) < 16 or r == c == 19), (0, 0)
    ),
    "baby-shark/drops_unreachable_fish.py": lambda: "3\n9 1 1\n3 3 3\n1 0 0\n",
    "baby-shark/size_cap_six.py": lambda: _sea(6, lambda r, _c: 6 if r == 5 else 1, (0, 0)),
    "baby-shark/twenty_candidates.java": lambda: _sea(
        20, lambda r, c: int(abs(r - 9) + abs(c - 9) == 8), (9, 9)
    ),
    "baek-chaewon/no_stale_check.cpp": _improving_hubs,
    "baek-chaewon/float_distances.cpp": _close_finish,
    "baek-chaewon/one_slot_per_road.cpp": _most_roads,
    "baek-chaewon/seventeen_bit_point.cpp": lambda: _town(
        140_000, [(v, v + 1, 1) for v in range(1, 140_000)], [140_000]
    ),
    "baek-chaewon/set_merges_equal_keys.cpp": lambda: _town(
        5, [(1, 2, 1), (1, 3, 1), (3, 4, 1), (1, 5, 9)], [5]
    ),
    "baek-chaewon/follower_list_lookup.py": _star,
    "baek-chaewon/linear_heap_remove.java": _every_leaf_improves,
}
