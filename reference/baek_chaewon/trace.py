"""The runner's distances, the nearest follower's distances, and where she is ahead."""

from collections.abc import Iterator

from stress import Step

from .reference import Road, distances

MOST_POINTS = 30


def race(N: int, roads: list[Road], followers: list[int]) -> Iterator[Step]:
    if N > MOST_POINTS:
        return
    points = range(1, N + 1)
    runner, *chasers = distances(roads, [1, *followers])
    nearest = {p: min(chaser[p] for chaser in chasers) for p in points}
    for who, starts, distance in [
        ("The runner", [1], runner),
        ("The nearest follower", followers, nearest),
    ]:
        labels = {p: str(distance[p]) for p in points}
        row = " ".join(labels.values())
        yield Step(f"{who} reaches points 1 to {N} at: {row}", marks=starts, labels=labels)
    safe = [p for p in points[1:] if runner[p] < nearest[p]]
    outcome = " ".join(map(str, safe)) or "none, so the answer is 0"
    yield Step(
        f"Points other than 1 where she is strictly first: {outcome}",
        marks=safe,
        labels={p: _comparison(runner[p], nearest[p]) for p in points},
    )


def _comparison(runner: float, follower: float) -> str:
    sign = "<" if runner < follower else "=" if runner == follower else ">"
    return f"{runner} {sign} {follower}"
