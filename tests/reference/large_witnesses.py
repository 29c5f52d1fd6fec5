"""For each fault that small random inputs miss, an input that shows it, built without families."""

from itertools import pairwise
from random import Random


def maze(rows):
    return f"{len(rows)} {len(rows[0])}\n" + "".join(f"{row}\n" for row in rows)


def open_maze_with_fire_in_a_corner():
    rows = ["." * 1000] * 1000
    rows[500] = "." * 500 + "J" + "." * 499
    rows[999] = "." * 999 + "F"
    return maze(rows)


def serpentine():
    corridor = "#" + "." * 998 + "#"
    bends = ["#" * 998 + ".#", corridor, "#." + "#" * 998, corridor] * 249
    return maze(["#" * 1000, "#J" + corridor[2:], *bends, *["#" * 998 + ".#"] * 2])


def half_on_fire():
    return maze(["F" * 1000] * 500 + ["." * 1000] * 498 + ["." * 998 + "J.", "." * 1000])


def sea_of_small_fish():
    return "20\n9" + " 1" * 19 + "\n" + ("1" + " 1" * 19 + "\n") * 19


def sea_where_the_fourth_fish_met_is_the_meal():
    return "5\n0 0 0 0 1\n0 1 0 0 0\n1 0 0 3 0\n0 0 0 1 9\n1 0 0 0 0\n"


def town(points, roads, followers):
    lines = [(points, len(roads), len(followers)), *roads, followers]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def longest_path_with_a_follower_behind():
    order = [2, 1, *range(3, 200_001)]
    return town(200_000, [(a, b, 10_000) for a, b in pairwise(order)], [2])


def long_narrow_grid():
    """Short rungs and uneven rails: the best route takes many more roads than the first found."""
    random, width, points = Random(0), 5, 200_000
    rails = [(a, a + width, random.randint(1, 10_000)) for a in range(1, points - width + 1)]
    rungs = [(a, a + 1, 1) for a in range(1, points) if a % width]
    return town(points, rails + rungs, [points])


def followers_listed_far_to_near():
    path = [(a, a + 1, 1) for a in range(1, 200_000)]
    return town(200_000, path, range(200_000, 100_000, -1))


def thousand_tiny_mazes():
    return "1000\n" + "1 1\nJ\n" * 1000


LARGE_WITNESS = {
    ("fire", "reads_before_bounds_test.cpp"): open_maze_with_fire_in_a_corner,
    ("fire", "rescans_every_minute.cpp"): serpentine,
    ("fire", "bfs_per_fire.py"): half_on_fire,
    ("fire", "list_as_queue.py"): half_on_fire,
    ("baby-shark", "bfs_per_fish.py"): sea_of_small_fish,
    ("baby-shark", "rare_tie_of_four.py"): sea_where_the_fourth_fish_met_is_the_meal,
    ("baek-chaewon", "small_infinity.cpp"): longest_path_with_a_follower_behind,
    ("baek-chaewon", "fifo_queue.cpp"): long_narrow_grid,
    ("baek-chaewon", "dijkstra_per_follower.cpp"): followers_listed_far_to_near,
    ("fire-many", "clears_whole_array.py"): thousand_tiny_mazes,
}
