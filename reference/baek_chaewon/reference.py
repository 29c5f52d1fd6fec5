"""Compare the runner with every follower at every point, on networkx shortest paths."""

Road = tuple[int, int, int]


def safe_points(N: int, roads: list[Road], followers: list[int]) -> tuple[int, ...]:
    runner, *chasers = distances(roads, [1, *followers])
    safe = [p for p in range(2, N + 1) if all(runner[p] < chaser[p] for chaser in chasers)]
    return tuple(safe or [0])


def distances(roads: list[Road], starts: list[int]) -> list[dict[int, float]]:
    """For each start, the distance from it to every point."""
    import networkx as nx

    town: nx.Graph[int] = nx.Graph()
    town.add_weighted_edges_from(roads)
    return [nx.single_source_dijkstra_path_length(town, start) for start in starts]


def fits(N: int, M: int, K: int) -> bool:
    return (K + 2) * (N + M) <= 50_000
