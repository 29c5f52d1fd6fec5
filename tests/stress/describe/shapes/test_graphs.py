from collections import deque
from heapq import heappop, heappush
from itertools import combinations
from math import inf
from random import Random

import pytest

from stress.describe.shapes.graphs import GRAPH_SHAPES, random_pairs

SIZES = [(n, m) for n in range(1, 12) for m in range(n - 1, n * (n - 1) // 2 + 3)]


def adjacency(name, n, m, shuffled):
    random = Random(1)
    sources, targets, weights = GRAPH_SHAPES[name](random, n, m, heaviest=10_000)
    weights = weights or [random.randint(1, 10_000) for _ in sources]
    edges = list(zip(sources, targets, weights, strict=True))
    if shuffled:
        random.shuffle(edges)
    neighbours = [[] for _ in range(n)]
    for source, target, weight in edges:
        neighbours[source].append((target, weight))
        neighbours[target].append((source, weight))
    return neighbours


def edges_scanned_by_spfa(neighbours):
    distance = [0] + [inf] * (len(neighbours) - 1)
    queue, queued, scanned = deque([0]), {0}, 0
    while queue:
        vertex = queue.popleft()
        queued.remove(vertex)
        scanned += len(neighbours[vertex])
        for other, weight in neighbours[vertex]:
            if distance[vertex] + weight < distance[other]:
                distance[other] = distance[vertex] + weight
                if other not in queued:
                    queued.add(other)
                    queue.append(other)
    return scanned


def edges_scanned_with_no_stale_check(neighbours):
    distance = [0] + [inf] * (len(neighbours) - 1)
    heap, scanned = [(0, 0)], 0
    while heap:
        reached, vertex = heappop(heap)
        scanned += len(neighbours[vertex])
        for other, weight in neighbours[vertex]:
            if reached + weight < distance[other]:
                distance[other] = reached + weight
                heappush(heap, (reached + weight, other))
    return scanned


@pytest.mark.parametrize("name", GRAPH_SHAPES)
def test_every_shape_is_connected_simple_and_within_its_bounds(name):
    for n, m in [*SIZES, (300, 40_000), (9000, 22_000)]:
        heaviest = Random(m).choice((1, 2, 5, 10**20))
        sources, targets, weights = GRAPH_SHAPES[name](Random(m), n, m, heaviest=heaviest)
        edges = list(zip(sources, targets, strict=True))
        assert n - 1 <= len(set(edges)) == len(edges) <= m, (n, m)
        assert all(0 <= source < target < n for source, target in edges), (n, m)
        assert set(targets) == set(range(1, n)), (n, m)
        if weights is not None:
            assert len(weights) == len(edges)
            assert all(1 <= weight <= heaviest for weight in weights), (n, m)


def test_a_random_graph_has_every_edge_asked_for():
    for n, m in [*SIZES, (300, 44_850), (9000, 22_000)]:
        assert len(GRAPH_SHAPES["random"](Random(m), n, m).sources) == min(m, n * (n - 1) // 2)


def test_a_dense_graph_holds_the_biggest_clique_that_fits():
    sources, targets, _ = GRAPH_SHAPES["dense"](Random(0), 30, 45 + 20)
    assert set(combinations(range(10), 2)) <= set(zip(sources, targets, strict=True))


@pytest.mark.parametrize("n", [7, 250])
def test_random_pairs_can_complete_a_graph(n):
    tree = GRAPH_SHAPES["uniform"](Random(0), n, n - 1)
    sources, targets = random_pairs(Random(0), n, n * n, tree)
    edges = zip(tree.sources + sources, tree.targets + targets, strict=True)
    assert sorted(edges) == list(combinations(range(n), 2))


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize(
    ("name", "scanned"),
    [
        ("anti-spfa", edges_scanned_by_spfa),
        ("long-grid", edges_scanned_by_spfa),
        ("anti-dijkstra", edges_scanned_with_no_stale_check),
    ],
)
def test_a_hostile_shape_makes_its_target_quadratic(name, scanned, shuffled):
    small, large = (scanned(adjacency(name, n, 2 * n, shuffled)) for n in (600, 2400))
    assert large > 9 * small
    assert large > 10 * scanned(adjacency("random", 2400, 4800, shuffled))


def test_a_layered_graph_has_exponentially_many_fewest_hop_routes():
    sources, targets, _ = GRAPH_SHAPES["layered"](Random(0), 101, 200)
    routes = [1] + [0] * 100
    for source, target in sorted(zip(sources, targets, strict=True)):
        routes[target] += routes[source]
    assert routes[-1] == 2**49


def test_an_anti_heap_graph_keeps_an_entry_waiting_for_nearly_every_edge():
    neighbours = adjacency("anti-heap", 1000, 4000, shuffled=True)
    distance = [0] + [inf] * 999
    heap, fullest = [(0, 0)], 0
    while heap:
        fullest = max(fullest, len(heap))
        reached, vertex = heappop(heap)
        for other, weight in neighbours[vertex]:
            if reached + weight < distance[other]:
                distance[other] = reached + weight
                heappush(heap, (reached + weight, other))
    assert fullest > 3900


def steps_of_spfa_that_sorts_its_queue(neighbours, small_first, large_last):
    distance = [0] + [inf] * (len(neighbours) - 1)
    queue, queued, steps = deque([0]), {0}, 0
    while queue:
        total = sum(distance[each] for each in queue) if large_last else inf
        while distance[queue[0]] * len(queue) > total:
            queue.rotate(-1)
            steps += 1
        queued.remove(vertex := queue.popleft())
        steps += len(neighbours[vertex])
        for other, weight in neighbours[vertex]:
            if distance[vertex] + weight < distance[other]:
                distance[other] = distance[vertex] + weight
                if other not in queued:
                    queued.add(other)
                    is_first = small_first and queue and distance[other] < distance[queue[0]]
                    queue.insert(0 if is_first else len(queue), other)
    return steps


@pytest.mark.parametrize("rules", [(True, False), (False, True), (True, True)])
def test_an_anti_slf_graph_makes_spfa_quadratic_even_with_slf_and_lll(rules):
    quarter, whole = (
        steps_of_spfa_that_sorts_its_queue(adjacency("anti-slf", n, 2 * n, True), *rules)
        for n in (200, 800)
    )
    assert whole > 10 * quarter
