"""Follow the statement meal by meal, on networkx distances."""

from __future__ import annotations

from collections.abc import Iterator

Cell = tuple[int, int]


def seconds_of_hunting(sea: list[list[int]]) -> int:
    return sum(seconds for seconds, _, _ in meals(sea))


def meals(sea: list[list[int]]) -> Iterator[tuple[int, Cell, int]]:
    """For each meal: the seconds to reach it, its cell, and the shark's size after it."""
    import networkx as nx

    fish = {(r, c): size for r, row in enumerate(sea) for c, size in enumerate(row)}
    [shark] = [cell for cell in fish if fish[cell] == 9]
    fish[shark] = 0
    size, eaten = 2, 0
    sides = [((r, c), end) for r, c in fish for end in ((r + 1, c), (r, c + 1)) if end in fish]
    passable: nx.Graph[Cell] = nx.Graph()
    passable.add_node(shark)
    while True:
        if eaten == 0:  # It has just grown, which opens more water.
            passable.add_edges_from((a, b) for a, b in sides if max(fish[a], fish[b]) <= size)
        distance = nx.single_source_shortest_path_length(passable, shark)
        edible = [(distance[cell], cell) for cell in distance if 0 < fish[cell] < size]
        if not edible:
            return
        seconds, shark = min(edible)  # Nearest, then topmost, then leftmost.
        fish[shark] = 0
        eaten += 1
        if eaten == size:
            size, eaten = size + 1, 0
        yield seconds, shark, size


def fits(N: int) -> bool:
    return N <= 8
