"""Where vertices go on the page. Trees hang from their root; other graphs settle on springs."""

import cmath
import math
from collections.abc import Mapping
from itertools import combinations, pairwise

import networkx as nx

from stress.describe.picture import GraphPicture

#: Points are complex numbers, with x as the real part.
Places = dict[int, complex]

#: Between the sides of vertices.
SIBLING_GAP, LEVEL_GAP = 24, 44
SPACE_PER_VERTEX = 105
ATTEMPTS = 6


def placings(picture: GraphPicture, size: complex) -> list[Places]:
    """Return the layouts to choose from, with the plainest first. `size` is that of a vertex."""
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(picture.vertices)
    graph.add_edges_from((u, v) for u, v in picture.edges if u != v)
    if nx.is_tree(graph) and (picture.is_tree or len(picture.edges) < len(graph)):
        return _hang(graph, picture.vertices[0] if picture.root is None else picture.root, size)
    # Unseen ties between the components keep them from flying apart.
    graph.add_edges_from(pairwise(min(part) for part in nx.connected_components(graph)))
    attempts = (_relax(graph, seed) for seed in range(ATTEMPTS))
    return [max(attempts, key=lambda places: _clearance(picture, places))]


def _hang(tree: "nx.Graph[int]", root: int, size: complex) -> list[Places]:
    """Return it upright, on its side and as a fan. Each parent is centred on its children."""
    children = nx.dfs_successors(tree, root)
    depth = nx.shortest_path_length(tree, root)
    across: dict[int, float] = {}
    leaves = 0
    for vertex in nx.dfs_postorder_nodes(tree, root):
        if below := children.get(vertex):
            across[vertex] = (across[below[0]] + across[below[-1]]) / 2
        else:
            across[vertex], leaves = leaves, leaves + 1
    step, row = size.real + SIBLING_GAP, size.imag + LEVEL_GAP
    upright = {v: complex(across[v] * step, depth[v] * row) for v in tree}
    level, line = size.real + LEVEL_GAP, size.imag + SIBLING_GAP
    sideways = {v: complex(depth[v] * level, across[v] * line) for v in tree}
    # The levels are half circles below the root.
    ring = max(row, leaves * size.imag / math.pi / max(*depth.values(), 1))
    fan = {
        v: cmath.rect(depth[v] * ring, math.pi * (1 - (across[v] + 1) / (leaves + 1))) for v in tree
    }
    return [upright, sideways, fan]


def _relax(graph: "nx.Graph[int]", seed: int) -> Places:
    radius = SPACE_PER_VERTEX * math.sqrt(len(graph)) / 2
    # Stronger repulsion than the default, so that a dense part does not huddle.
    spacing = 2.5 / math.sqrt(len(graph))
    points = nx.spring_layout(graph, k=spacing, seed=seed, scale=radius, iterations=200)
    return {vertex: complex(x * 1.3, y) for vertex, (x, y) in points.items()}


def _clearance(picture: GraphPicture, places: Mapping[int, complex]) -> float:
    """The nearest that a vertex comes to another, or to an edge that is not its own."""
    gaps = [abs(a - b) / 2 for a, b in combinations(places.values(), 2)]
    gaps += (
        _distance_to_segment(point, places[u], places[v])
        for u, v in picture.edges
        for vertex, point in places.items()
        if u != v and vertex not in (u, v)
    )
    return min(gaps, default=0.0)


def _distance_to_segment(point: complex, start: complex, end: complex) -> float:
    along = min(1.0, max(0.0, ((point - start) / (end - start)).real))
    return abs(point - (start + along * (end - start)))
