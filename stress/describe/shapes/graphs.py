"""Connected simple graphs of n vertices, with at least n - 1 edges and no more than max(m, n - 1).

Vertices count from 0, and every other vertex has a neighbour with a lower number.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, combinations, islice, product
from math import isqrt
from random import Random
from typing import Callable, NamedTuple, Protocol

from stress.describe.shapes import trees
from stress.describe.shapes.bulk import NUMPY_PAYS_FROM, integers, numpy_generator

DEFAULT_HEAVIEST = 10**9


class ShapeEdges(NamedTuple):
    """Edges, each with its source below its target. Weights only where the shape needs its own."""

    sources: list[int]
    targets: list[int]
    weights: list[int] | None = None


class GraphShape(Protocol):
    """Any weights that it gives lie in 1..heaviest."""

    def __call__(self, random: Random, n: int, m: int, heaviest: int = ...) -> ShapeEdges: ...


def random_pairs(
    random: Random, n: int, count: int, avoid: ShapeEdges | None = None
) -> tuple[list[int], list[int]]:
    """Distinct pairs that `avoid` lacks, source below target: `count`, or all that are left."""
    avoid = avoid or ShapeEdges([], [])
    pairs = n * (n - 1) // 2
    # A sample of this size holds enough even if it hits every pair to avoid.
    sampled = min(pairs, count + len(avoid.sources))
    if count <= 0:
        return [], []
    if sampled >= NUMPY_PAYS_FROM:
        return _many_random_pairs(random, pairs, sampled, count, avoid)
    taken = {t * (t - 1) // 2 + s for s, t in zip(avoid.sources, avoid.targets)}
    ranks = [rank for rank in random.sample(range(pairs), sampled) if rank not in taken][:count]
    targets = [(1 + isqrt(1 + 8 * rank)) // 2 for rank in ranks]
    return [rank - t * (t - 1) // 2 for rank, t in zip(ranks, targets)], targets


def _many_random_pairs(
    random: Random, pairs: int, sampled: int, count: int, avoid: ShapeEdges
) -> tuple[list[int], list[int]]:
    import numpy

    low, high = (numpy.array(ends, numpy.int64) for ends in (avoid.sources, avoid.targets))
    ranks = numpy_generator(random).choice(pairs, sampled, replace=False)
    ranks = ranks[numpy.isin(ranks, high * (high - 1) // 2 + low, True, invert=True)][:count]
    targets = ((1 + numpy.sqrt(1 + 8 * ranks)) // 2).astype(numpy.int64)
    return (ranks - targets * (targets - 1) // 2).tolist(), targets.tolist()


def _spare_edges(n: int, m: int) -> int:
    return max(0, m - (n - 1))


def _tree_with(parents: list[int], edges: Iterable[tuple[int, int]], m: int) -> ShapeEdges:
    """The tree, and as many of the further edges as m allows."""
    n = len(parents) + 1
    further = list(islice(edges, _spare_edges(n, m)))
    return ShapeEdges(parents + [s for s, _ in further], [*range(1, n), *[t for _, t in further]])


def _only(tree: Callable[[Random, int], list[int]]) -> GraphShape:
    def shape(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
        return ShapeEdges(tree(random, n), list(range(1, n)))

    return shape


def random_graph(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    """A uniform tree and random further edges: exactly m in all, where n allows."""
    return _with_random_edges(random, trees.uniform(random, n), m)


def star_with_chords(
    random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST
) -> ShapeEdges:
    """A star and random further edges, so that even the fullest input is shallow."""
    return _with_random_edges(random, trees.star(random, n), m)


def _with_random_edges(random: Random, parents: list[int], m: int) -> ShapeEdges:
    n = len(parents) + 1
    tree = ShapeEdges(parents, list(range(1, n)))
    sources, targets = random_pairs(random, n, _spare_edges(n, m), tree)
    return ShapeEdges(tree.sources + sources, tree.targets + targets)


def cycle(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    """Odd vertices go round one way and even ones the other, so the last is farthest from 0."""
    parents = [max(0, child - 2) for child in range(1, n)]
    return _tree_with(parents, [(n - 2, n - 1)] if n > 2 else [], m)


def dense(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    """As big a clique as m allows, with the remaining vertices as its tail."""
    clique = min(n, (3 + isqrt(1 + 8 * _spare_edges(n, m))) // 2)
    chords = ((s, t) for s, t in combinations(range(clique), 2) if t - s > 1)
    return _tree_with(trees.path(random, n), chords, m)


def _lattice(n: int, m: int, width: int) -> ShapeEdges:
    """Rows of `width`. Where edges run short, the last rows hang together by one column."""
    parents = [child - 1 if child % width else child - width for child in range(1, n)]
    return _tree_with(parents, ((t - width, t) for t in range(width, n) if t % width), m)


def square_grid(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    return _lattice(n, m, max(2, isqrt(n)))


def long_grid(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    """A few vertices wide, light across and random along: the more hops, the shorter a route."""
    width = max(2, min(isqrt(n) // 2, random.randint(6, 12)))
    sources, targets, _ = _lattice(n, m, width)
    along = integers(random, len(sources), 1, heaviest)
    weights = [1 if t - s == 1 else weight for s, t, weight in zip(sources, targets, along)]
    return ShapeEdges(sources, targets, weights)


def layered(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    """Each layer is fully joined to the next, so there are exponentially many fewest-hop routes."""
    width = max(2, min(m // n, isqrt(n)))
    layer_starts = [1 + (child - 1) // width * width for child in range(1, n)]
    parents = [max(0, start - width) for start in layer_starts]
    further = (
        (source, target)
        for target, start in enumerate(layer_starts, 1)
        if start > 1
        for source in range(start - width + 1, start)
    )
    return _tree_with(parents, further, m)


def detours(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    """Makes SPFA, or a FIFO queue in place of a heap, quadratic in any order of edges.

        0 ======= 3 ======= 6 ...    = heavy
        '- 1 - 2 -'- 4 - 5 -'        - weight 1

    Each detour is shorter but arrives later, and so sends a new wave through all that follows.
    """
    shortcuts = ((s, s + 3) for s in range(0, n - 3, 3))
    sources, targets, _ = _tree_with(trees.path(random, n), shortcuts, m)
    return ShapeEdges(sources, targets, [1] * (n - 1) + [heaviest] * (len(sources) - n + 1))


def stale_hub(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    """Makes a Dijkstra with no check for stale heap entries quadratic.

    Each vertex of a light path offers the hub a better distance than the one before. Every offer
    stays in the heap, and scans the hub's many leaves again when it comes out. Spare edges go to
    further hubs over the same leaves. A leaf is one further from a hub than vertex 0 is, so a race
    between the two is lost by a search that misses the last offer.
    """
    hub = min(n // 2, (heaviest + 1) // 2, _spare_edges(n, m) + 1)
    hubs = range(hub, hub + max(1, min((m - hub) // n, (n - hub) // 2)))
    leaves = range(hubs.stop, n)
    parents = [*range(hub), *[hub - 1] * (len(hubs) - 1), *[hub] * len(leaves)]
    offers = ((s, each) for each in hubs for s in range(hub - 1))
    spokes = ((each, leaf) for each in hubs[1:] for leaf in leaves)
    sources, targets, _ = _tree_with(parents, chain(offers, spokes), m)
    spoke = min(hub + 1, heaviest)
    weights = [
        2 * (hub - s) - 1 if t in hubs else spoke if t in leaves else 1
        for s, t in zip(sources, targets)
    ]
    return ShapeEdges(sources, targets, weights)


def decoys(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    """Makes SPFA quadratic even if it takes small distances first (SLF), or large ones last (LLL).

    As in `stale_hub`, each vertex of a light path offers the hub a better distance. It also has a
    still nearer leaf, which takes the front of the queue, so the path waits behind the hub.
    Far leaves at vertex 0 keep the queue long, and its mean distance high. Shuffle its edges.
    """
    steps = min(max(0, n - 2) // 5, heaviest // 3, _spare_edges(n, m))
    hub = 2 * steps + 1
    parents = [*((child - 1) // 2 * 2 for child in range(1, hub)), hub - 1]
    parents += [0 if leaf % 4 == 0 else hub for leaf in range(hub + 1, n)]
    offers = ((s, hub) for s in range(0, hub - 1, 2))
    sources, targets, _ = _tree_with(parents[: n - 1], offers, m)
    weights = [
        max(1, 3 * (steps - s // 2)) if t == hub else 2 - t % 2 if t < hub else heaviest
        for s, t in zip(sources, targets)
    ]
    return ShapeEdges(sources, targets, weights)


def better_offers(random: Random, n: int, m: int, heaviest: int = DEFAULT_HEAVIEST) -> ShapeEdges:
    """Fills a heap, as nearly every edge lowers a distance while all the leaves are waiting.

    Each hub on a light path from vertex 1 reaches every leaf, more cheaply than the hub before.
    """
    hubs = range(1, 1 + max(1, min(-(-m // n), n // 2)))
    leaves = range(hubs.stop, n)
    parents = [*range(hubs.stop - 1), *[1] * len(leaves)][: n - 1]
    sources, targets, _ = _tree_with(parents, product(hubs[1:], leaves), m)
    band = max(1, heaviest // len(hubs))
    within = integers(random, len(sources), 0, max(0, band - 2))
    weights = [
        max(1, heaviest - (s - 1) * band - less) if t in leaves else 1
        for s, t, less in zip(sources, targets, within)
    ]
    return ShapeEdges(sources, targets, weights)


GRAPH_SHAPES: dict[str, GraphShape] = {
    "random": random_graph,
    **{name: _only(tree) for name, tree in trees.TREE_SHAPES.items()},
    "hub": star_with_chords,
    "cycle": cycle,
    "dense": dense,
    "long-grid": long_grid,
    "square-grid": square_grid,
    "layered": layered,
    "anti-spfa": detours,
    "anti-dijkstra": stale_hub,
    "anti-heap": better_offers,
    "anti-slf": decoys,
}
