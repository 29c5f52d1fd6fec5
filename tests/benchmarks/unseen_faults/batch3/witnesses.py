"""For each faulty program, a legal input on which it fails."""

from collections.abc import Callable, Iterable

Cell = tuple[int, int]
Road = tuple[int, int, int]


def maze(rows: list[str]) -> str:
    return f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n"


def snake(size: int, margin: int) -> list[Cell]:
    """The cells of a winding corridor, in order."""
    path: list[Cell] = []
    columns = list(range(margin, size - margin))
    for row in range(margin, size - margin, 2):
        if path:
            path.append((row - 1, columns[0]))
        path += [(row, column) for column in columns]
        columns.reverse()
    return path


def corridor(size: int, runner: int, fire: int | None) -> str:
    """A corridor with one exit; the runner and the fire are given by their place along it."""
    path = [(0, 1), *snake(size, 1)]
    grid = [["#"] * size for _ in range(size)]
    for place, (row, column) in enumerate(path):
        grid[row][column] = "J" if place == runner else "F" if place == fire else "."
    return maze(["".join(row) for row in grid])


def late_fire() -> str:
    """The only exit is halfway along the corridor, and the fire gets there just first."""
    size = 21
    path = snake(size, 1)
    middle = path.index((9, 1))
    marks = dict.fromkeys([*path, (9, 0)], ".") | {path[middle - 70]: "F", path[middle + 75]: "J"}
    return maze(["".join(marks.get((r, c), "#") for c in range(size)) for r in range(size)])


def open_maze() -> str:
    return maze(["J" + "." * 999, *["." * 1000] * 998, "." * 999 + "F"])


def sealed_fires(rows: int) -> str:
    return maze([*["F" * 1000] * rows, "#" * 1000, "J" + "." * 999])


def ring_filled() -> str:
    return maze(
        [*["F" * 128] * 63, "F" * 127 + "#", "#F" + "#" * 126, "..J" + "#" * 125, "#" * 128]
    )


def sea(size: int, fill: int, cells: dict[Cell, int]) -> str:
    rows = (" ".join(str(cells.get((r, c), fill)) for c in range(size)) for r in range(size))
    return f"{size}\n" + "\n".join(rows) + "\n"


def far_fish(distance: int) -> str:
    path = snake(20, 0)
    return sea(20, 6, dict.fromkeys(path, 0) | {path[0]: 9, path[distance]: 1})


def three_way_tie() -> str:
    return sea(7, 0, {(0, 3): 9, (1, 1): 1, (2, 2): 1, (0, 6): 1, (6, 0): 1})


def town(n: int, roads: list[Road], followers: Iterable[int]) -> str:
    starts = [str(follower) for follower in followers]
    lines = [f"{n} {len(roads)} {len(starts)}", *(f"{a} {b} {t}" for a, b, t in roads)]
    return "\n".join([*lines, " ".join(starts)]) + "\n"


def narrow_lead() -> str:
    roads = [(v, v + 1, 10_000) for v in range(3, 4000)]
    return town(4000, [(1, 3, 1), (2, 3, 2), *roads], [2])


def improved_hub() -> str:
    n, spokes = 200_000, 4999
    roads = [(1, v + 2, v) for v in range(1, spokes + 1)]
    roads += [(v + 2, 2, 10_000 - 2 * v) for v in range(1, spokes + 1)]
    leaves = [(2, 3 + spokes + i * 7919 % (n - spokes - 2), 10_000) for i in range(n - spokes - 2)]
    return town(n, [*roads, (1, 2, 10_000), *leaves, (1, n, 1)], [n])


def many_roads() -> str:
    n = 200_000
    roads = [(v, v + step, 5) for step in (1, 2, 3) for v in range(1, n - step + 1)]
    return town(n, roads[:500_000], [n])


def descending_path() -> str:
    return town(500, [(1, 500, 1), (1, 2, 1), *((v, v + 1, 1) for v in range(3, 500))], [2])


def half_followers() -> str:
    n = 200_000
    return town(n, [(1, v, 1) for v in range(2, n + 1)], range(2, n // 2))


def improved_leaves() -> str:
    n = 166_000
    roads = [(1, 2, 1), (2, 3, 1), (1, n, 1)]
    for hub in (1, 2, 3):
        roads += [(hub, v, 10_000 - 3000 * hub + v * 7919 % 2000) for v in range(4, n)]
    return town(n, roads, [n])


WITNESSES: dict[str, Callable[[], str]] = {
    "fire/fire_time_16_bits.cpp": lambda: corridor(401, 100, 65_600),
    "fire/best_exit_sentinel.cpp": lambda: corridor(501, 110_000, None),
    "fire/spread_capped.cpp": late_fire,
    "fire/no_room_for_terminator.cpp": open_maze,
    "fire/small_ring_queue.cpp": ring_filled,
    "fire/fire_list_copied.py": lambda: sealed_fires(998),
    "fire/shared_queue_array.java": open_maze,
    "baby-shark/nearest_sentinel.cpp": lambda: far_fish(110),
    "baby-shark/tie_key_base_ten.cpp": lambda: sea(
        20, 0, {(0, 9): 9, (0, 18): 1, (1, 1): 1, (19, 0): 1}
    ),
    "baby-shark/meals_by_size_array.cpp": lambda: sea(20, 1, {(0, 0): 9}),
    "baby-shark/search_depth_capped.cpp": lambda: far_fish(50),
    "baby-shark/two_candidates_only.py": three_way_tie,
    "baby-shark/byte_distances.java": lambda: far_fish(200),
    "baek-chaewon/float_distances.cpp": narrow_lead,
    "baek-chaewon/stale_entries_expanded.cpp": improved_hub,
    "baek-chaewon/one_way_edge_array.cpp": many_roads,
    "baek-chaewon/frontier_keyed_by_distance.cpp": lambda: town(
        5, [(1, 2, 1), (1, 3, 1), (3, 4, 1), (1, 5, 9)], [5]
    ),
    "baek-chaewon/relaxation_rounds_capped.cpp": descending_path,
    "baek-chaewon/follower_list_lookup.py": half_followers,
    "baek-chaewon/heap_remove_scan.java": improved_leaves,
}
