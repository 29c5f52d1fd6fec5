"""The checks on a graph's edges. Vertices are below `size`, and each check raises Broken."""

from __future__ import annotations

from collections.abc import Sequence
from operator import eq

from stress.describe.fields.network import Groups
from stress.describe.fields.repeated import first_repeat
from stress.describe.reader import Broken

Ends = Sequence[int]


def check_no_loops(name: str, sources: Ends, targets: Ends) -> None:
    if any(map(eq, sources, targets)):
        index = list(map(eq, sources, targets)).index(True)
        raise Broken(name, f"a loop at vertex {sources[index]}", index)


def check_no_repeats(name: str, sources: Ends, targets: Ends, size: int, directed: bool) -> None:
    keys = [a * size + b if directed or a < b else b * size + a for a, b in zip(sources, targets)]
    if (index := first_repeat(keys)) is not None:
        raise Broken(name, f"{sources[index]} and {targets[index]} are joined twice", index)


def check_connected(name: str, sources: Ends, targets: Ends, vertices: range) -> None:
    needed = vertices.stop - vertices.start - 1
    if len(sources) < needed:
        raise Broken(name, f"not connected: that takes at least {needed} edges")
    groups = Groups(vertices.stop)
    if sum(groups.join(sources, targets)) < needed:
        apart = next(v for v in vertices if groups.find(v) != groups.find(vertices[0]))
        raise Broken(name, f"not connected: no path joins {vertices[0]} and {apart}")


def renumbered(sources: Ends, targets: Ends) -> tuple[Ends, Ends, int]:
    """Only the vertices that have an edge, so that a huge vertex count allocates nothing."""
    numbers = {vertex: number for number, vertex in enumerate({*sources, *targets})}
    return [numbers[v] for v in sources], [numbers[v] for v in targets], len(numbers)


def check_forest(name: str, sources: Ends, targets: Ends, size: int) -> None:
    joined = Groups(size).join(sources, targets)
    if not all(joined):
        raise Broken(name, "this edge closes a cycle", joined.index(False))


def check_no_directed_cycle(name: str, sources: Ends, targets: Ends, size: int) -> None:
    successors: list[list[int]] = [[] for _ in range(size)]
    waiting = [0] * size
    for source, target in zip(sources, targets):
        successors[source].append(target)
        waiting[target] += 1
    ready = [vertex for vertex in range(size) if not waiting[vertex]]
    for vertex in ready:
        for target in successors[vertex]:
            waiting[target] -= 1
            if not waiting[target]:
                ready.append(target)
    if len(ready) < size:
        raise Broken(name, "the edges form a cycle")


def check_bipartite(name: str, sources: Ends, targets: Ends, size: int) -> None:
    # Vertex v on one side is v, and on the other v + size.
    groups = Groups(2 * size)
    for index, (source, target) in enumerate(zip(sources, targets)):
        if groups.find(source) == groups.find(target):
            raise Broken(name, "not bipartite: this edge closes a cycle of odd length", index)
        groups.join((source, source + size), (target + size, target))
