"""The size of the smallest input on which each small known-wrong solution fails.

A size is `stress.describe.weight`: tokens and cells. SMALLEST_WITNESS reaches each size. That no
lighter input fails is checked by `prove_minimum_sizes.py`, except for the rows of NOT_ENUMERATED.
"""

#: The size, and a failing input of that size with `/` for each line break.
_ROWS = {
    "fire": {
        "border_start.py": (3, "1 1/J"),
        "same_minute.py": (11, "3 3/F.#/#J#/###"),
        "same_minute.cpp": (11, "3 3/F.#/#J#/###"),
        "unreached_cells_burn.py": (11, "3 3/.../.J./..."),
        "first_fire_only.java": (11, "3 3/F##/#J#/F.#"),
        "straight_line_fire.py": (14, "3 4/F#.#/#J.#/####"),
        "runner_overwrites_fire.py": (11, "3 3/###/#JF/###"),
    },
    "baby-shark": {
        "grows_by_fish_size.py": (5, "2/0 1/2 9"),
        "grows_with_every_fish.py": (5, "2/0 1/2 9"),
        "dfs_distance.py": (10, "3/0 0 1/0 0 0/0 0 9"),
        "start_not_cleared.py": (5, "2/1 3/9 1"),
        "direction_order_ties.py": (10, "3/0 3 1/0 1 2/1 9 2"),
        "tie_of_four.py": (17, "4/0 9 0 1/1 0 1 0/1 1 1 0/0 1 0 0"),
        "unreachable_fish.py": (5, "2/3 1/9 3"),
    },
    "baek-chaewon": {
        "tie_is_safe.py": (10, "3 2 1/1 2 1/2 3 1/3"),
        "one_way_roads.py": (10, "3 2 1/2 1 1/1 3 1/3"),
        "no_zero_when_none.py": (7, "2 1 1/1 2 1/2"),
    },
    "escape-flames": {
        "same_minute.py": (8, "2 3/S.D/X*X"),
        "house_burns.py": (5, "1 3/SD*"),
        "first_fire_only.py": (8, "2 3/S.D/**X"),
        "capital_impossible.py": (5, "1 3/SXD"),
    },
    "fire-many": {
        "same_minute.py": (12, "1/3 3/F.#/#J#/###"),
        "queue_not_cleared.py": (15, "2/3 3/.../.J./.../1 1/J"),
        "stops_after_impossible.py": (15, "2/3 3/###/#J#/###/1 1/J"),
    },
    "laboratory": {
        "counts_new_walls.py": (11, "3 3/0 0 0/0 0 0/0 2 2"),
        "walls_only_beside_viruses.py": (14, "3 4/0 0 0 0/0 0 0 0/0 2 0 2"),
        "rows_wrap_round.py": (11, "3 3/0 0 0/0 0 0/2 2 0"),
        "first_virus_only.py": (11, "3 3/0 0 0/0 0 2/0 2 0"),
    },
    "tree-cutting": {
        "needs_more_than_enough.py": (3, "1 1/2"),
        "lowest_cut_is_one.py": (3, "1 1/1"),
        "last_midpoint.py": (3, "1 1/1"),
        "int_total.java": (5, "3 2000000000/1000000000 1000000000 1000000000"),
        "one_metre_at_a_time.py": (3, "1 1000000000/1000000000"),
    },
    "farm": {
        "allows_no_goats.py": (4, "1 2 2 2"),
        "first_of_several.py": (4, "1 1 3 3"),
        "equal_appetites_never_fit.py": (4, "1 1 2 2"),
        "ignores_remainder.py": (4, "1 3 2 3"),
        "divides_by_zero.py": (4, "1 1 2 2"),
    },
    "stair-climbing": {
        "three_in_a_row.py": (4, "3/1/1/1"),
        "may_skip_last.py": (4, "3/2/2/1"),
        "must_take_first.py": (4, "3/1/2/1"),
        "assumes_three_stairs.py": (2, "1/1"),
    },
    "fibonacci-calls": {
        "zero_reads_from_the_end.py": (2, "1/0"),
        "counters_not_reset.py": (3, "2/0/0"),
        "table_too_short.py": (2, "1/40"),
        "naive_recursion.py": (2, "1/40"),
    },
}

MINIMUM: dict[tuple[str, str], int] = {
    (name, file): size for name, rows in _ROWS.items() for file, (size, _) in rows.items()
}
SMALLEST_WITNESS: dict[tuple[str, str], str] = {
    (name, file): text.replace("/", "\n") + "\n"
    for name, rows in _ROWS.items()
    for file, (_, text) in rows.items()
}

_ON_THE_BORDER = "every lighter maze starts on the border, for which it rightly prints 1"
_ONE_MAZE = "one maze alone is right, and two lighter mazes both start on the border"
_TWO_STAIRS = "with one or two stairs it prints their sum, which is right"

#: Too many lighter inputs to run, so these minimums rest on an argument.
NOT_ENUMERATED: dict[tuple[str, str], str] = {
    ("fire", "same_minute.cpp"): _ON_THE_BORDER,
    ("fire", "first_fire_only.java"): _ON_THE_BORDER,
    ("fire", "straight_line_fire.py"): (
        "a lighter maze is decided in the first minute, in which this fire spreads rightly"
    ),
    ("baby-shark", "tie_of_four.py"): (
        "on 3 x 3, four fish tie only round the centre, and the right one is among the first three"
    ),
    ("fire-many", "queue_not_cleared.py"): _ONE_MAZE,
    ("fire-many", "stops_after_impossible.py"): _ONE_MAZE,
    ("tree-cutting", "int_total.java"): "two trees hold at most 2,000,000,000, which fits an int",
    ("stair-climbing", "three_in_a_row.py"): _TWO_STAIRS,
    ("stair-climbing", "may_skip_last.py"): _TWO_STAIRS,
    ("stair-climbing", "must_take_first.py"): _TWO_STAIRS,
}
