"""A legal input for each faulty solution of this batch, on which that solution fails."""

from collections.abc import Callable

N = 200_000


def _maze(rows: list[str]) -> str:
    return f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n"


def _sea(cells: dict[tuple[int, int], int], n: int = 20) -> str:
    rows = (" ".join(str(cells.get((r, c), 0)) for c in range(n)) for r in range(n))
    return f"{n}\n" + "\n".join(rows) + "\n"


def _town(n: int, roads: list[tuple[int, int, int]], follower: int) -> str:
    lines = "".join(f"{a} {b} {t}\n" for a, b, t in roads)
    return f"{n} {len(roads)} 1\n{lines}{follower}\n"


def _long_corridor() -> str:
    rows = ["#" * 301, "#J" + "." * 298 + "#"]
    for i in range(120):
        rows += ["#" * 299 + ".#" if i % 2 == 0 else "#." + "#" * 299, "#" + "." * 299 + "#"]
    return _maze([*rows, "#." + "#" * 299])


def _many_fires() -> str:
    return _maze(["#.F" + "#" * 97, "#J" + "#" * 98, "#" * 100] + ["F" * 100] * 90)


def _late_fire() -> str:
    """The runner and a fire wind down mirrored corridors and reach the exit together."""
    inner = ["#J.......", "########.", "#........", "#.#######"] + [
        "#........",
        "########.",
        "#........",
        "#.#######",
    ] * 3
    rows = [row + "#" + row[::-1].replace("J", "F") for row in inner]
    return _maze(["#" * 19, *rows, "#" + "." * 17 + "#", "#" * 9 + "." + "#" * 9])


def _winding_sea(fish: dict[tuple[int, int], int]) -> str:
    """A corridor of over 150 moves opens at row 16, column 10 into a room with the fish."""
    gaps = {1: 19, 3: 0, 5: 19, 7: 0, 9: 19, 11: 0, 13: 19, 15: 10}
    walls = {(r, c): 6 for r, gap in gaps.items() for c in range(20) if c != gap}
    return _sea({(0, 0): 9, **walls, **fish})


def _detour_at_size_five() -> str:
    meals = {(0, c): 1 for c in range(1, 10)}
    return _sea({(0, 0): 9, **meals, (1, 9): 6, (2, 9): 1}, 10)


def _narrow_lead() -> str:
    roads = [(1, 3, 1), (2, 3, 2)] + [(v, v + 1, 10_000) for v in range(3, 4000)]
    return _town(4000, roads, 2)


def _improving_hubs() -> str:
    roads = [(1, N, 1)]
    for i in range(10_000):
        roads += [(1, 4 + i, 1), (4 + i, 2, 10_000 - i), (4 + i, 3, 10_000 - i)]
    roads += [(hub, v, 10_000) for v in range(10_004, N) for hub in (2, 3)]
    return _town(N, roads, N)


def _improving_point() -> str:
    roads = [(2, 3, 20)]
    for i in range(200):
        roads += [(1, 4 + i, 1), (4 + i, 3, 200 - i)]
    return _town(203, roads, 2)


def _every_leaf_improves() -> str:
    roads = [(1, 2, 1), (1, N, 1)] + [(1, v, 10_000) for v in range(3, N)]
    roads += [(2, v, 9000) for v in range(N - 1, 2, -1)]
    return _town(N, roads, N)


def _star() -> str:
    return _town(N, [(1, v, 1) for v in range(2, N + 1)], 2)


def _last_point_is_a_bridge() -> str:
    return _town(N, [(N, 2, 1)] + [(1, v, 1) for v in range(3, N + 1)], 3)


WITNESSES: dict[str, Callable[[], str]] = {
    "fire/short_times.cpp": _long_corridor,
    "fire/ring_queue.cpp": _many_fires,
    "fire/fgets_buffer.cpp": lambda: _maze(["#" * 1000, "#J" + "#" * 998, "#" * 1000]),
    "fire/nearest_exits_only.cpp": lambda: _maze(["F.###", "#J...", "#####"]),
    "fire/fire_depth_cap.cpp": _late_fire,
    "fire/fire_stops_at_start.py": lambda: _maze(
        ["#" * 10, "FJ" + "." * 7 + "#", "#" * 8 + ".#", "#" * 8 + ".#", "F" + "." * 8 + "#"]
    ),
    "fire/PackedColumn.java": lambda: _maze(["#" * 1000, "#" * 998 + "J.", "#" * 1000]),
    "baby-shark/best_starts_at_41.cpp": lambda: _winding_sea({(4, 10): 1}),
    "baby-shark/char_distance.cpp": lambda: _winding_sea({(16, 10): 1}),
    "baby-shark/ring_of_32.cpp": lambda: _sea({(10, 10): 9, (0, 0): 1, (19, 19): 1}),
    "baby-shark/manhattan_too_early.cpp": _detour_at_size_five,
    "baby-shark/decimal_key.py": lambda: _sea({(1, 9): 9, (0, 17): 1, (1, 0): 1, (19, 0): 1}),
    "baby-shark/BoxedDistance.java": lambda: _winding_sea({(16, 12): 1, (17, 9): 1, (16, 19): 1}),
    "baek-chaewon/float_distance.cpp": _narrow_lead,
    "baek-chaewon/no_stale_check.cpp": _improving_hubs,
    "baek-chaewon/heap_of_n.cpp": _every_leaf_improves,
    "baek-chaewon/output_buffer.cpp": _star,
    "baek-chaewon/relax_cap.cpp": _improving_point,
    "baek-chaewon/packed_key.py": _last_point_is_a_bridge,
    "baek-chaewon/QueueRemove.java": _every_leaf_improves,
}
