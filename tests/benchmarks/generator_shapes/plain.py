"""A fault for each plainly written generator. Each docstring says why nothing smaller fails."""

import heapq
from collections import deque

from .shape import Shape, numbers


def longest_increasing(lines, faulty):
    """Greedy from every start. With three numbers it cannot step over a better second one."""
    a = numbers(lines[1])
    if faulty:
        tails = [a[start:] for start in range(len(a))]
        return max(len({max(tail[: i + 1]) for i in range(len(tail))}) for tail in tails)
    best = []
    for x in a:
        best.append(1 + max((b for b, y in zip(best, a, strict=False) if y < x), default=0))
    return max(best)


def knapsack(lines, faulty):
    """Greedy by ratio, or the best single item. Two items either both fit or do not."""
    room = numbers(lines[0])[1]
    items = list(zip(numbers(lines[1]), numbers(lines[2]), strict=True))
    if faulty:
        single, total = max((v for w, v in items if w <= room), default=0), 0
        for w, v in sorted(items, key=lambda item: item[0] / item[1]):
            if w <= room:
                room, total = room - w, total + v
        return max(single, total)
    best = [0] * (room + 1)
    for w, v in items:
        best[w:] = [max(old, less + v) for old, less in zip(best[w:], best, strict=False)]
    return best[room]


def count_aba(lines, faulty):
    """`str.count` misses overlaps, and two of "aba" overlap only in "ababa"."""
    s = lines[1]
    return s.count("aba") if faulty else sum(s.startswith("aba", i) for i in range(len(s)))


def fewest_swaps(lines, faulty):
    """Supposes that a swap always places two. That holds, rounded up, for up to three."""
    p = numbers(lines[1])
    if faulty:
        return (sum(x != i for i, x in enumerate(p, 1)) + 1) // 2
    swaps = 0
    for i in range(len(p)):
        while p[i] != i + 1:
            j = p[i] - 1
            p[i], p[j], swaps = p[j], p[i], swaps + 1
    return swaps


def maze_distance(lines, faulty):
    """Moves only right and down. Turning back takes two lanes, and a wall in each to go round."""
    grid = lines[1:]
    moves = [(0, 1), (1, 0)] if faulty else [(0, 1), (1, 0), (0, -1), (-1, 0)]
    distance, queue = {(0, 0): 0}, deque([(0, 0)])
    while queue:
        r, c = queue.popleft()
        for dr, dc in moves:
            y, x = r + dr, c + dc
            inside = 0 <= y < len(grid) and 0 <= x < len(grid[0])
            if inside and grid[y][x] == "." and (y, x) not in distance:
                distance[y, x] = distance[r, c] + 1
                queue.append((y, x))
    return distance.get((len(grid) - 1, len(grid[0]) - 1))


def diameter(lines, faulty):
    """Only paths through the root. A longer one needs two arms of two below the root's child."""
    parents = numbers(lines[1])
    arms = [[0, 0] for _ in range(len(parents) + 2)]
    for child, parent in reversed(list(enumerate(parents, 2))):
        arms[parent] = sorted([*arms[parent], arms[child][1] + 1])[1:]
    return sum(arms[1]) if faulty else max(map(sum, arms))


def dijkstra(lines, faulty):
    """Settles a vertex when it is pushed. That needs two routes to it: a triangle."""
    edges = [numbers(line) for line in lines[1:]]
    edges += [[v, u, w] for u, v, w in edges]
    distance, heap = {1: 0}, [(0, 1)]
    while heap:
        d, here = heapq.heappop(heap)
        for u, v, w in edges:
            if u == here and (v not in distance or (not faulty and d + w < distance[v])):
                distance[v] = d + w
                heapq.heappush(heap, (d + w, v))
    return distance


def range_sums(lines, faulty):
    """Adds the difference from the first value ever. That takes two updates and a query."""
    first, a, sums = numbers(lines[1]), numbers(lines[1]), []
    for kind, x, y in map(numbers, lines[2:]):
        if kind == 1:
            a[x - 1] += y - (first if faulty else a)[x - 1]
        else:
            sums.append(sum(a[x - 1 : y]))
    return sums


def count_distinct(lines, faulty):
    """Never clears its set, which takes two tests to show."""
    seen, answers = set(), []
    for line in lines[2::2]:
        fresh = set(numbers(line)) - seen
        answers.append(len(fresh))
        seen |= fresh if faulty else set()
    return answers


SHAPES = (
    Shape("plain/arrays", longest_increasing, "4/1 4 2 3"),
    Shape("plain/parallel_arrays", knapsack, "3 4/3 2 2/5 3 3"),
    Shape("plain/strings", count_aba, "5/ababa", cells=True),
    Shape("plain/permutations", fewest_swaps, "4/2 3 4 1"),
    Shape("plain/grids", maze_distance, "2 5/.#.../...#.", cells=True),
    Shape("plain/trees", diameter, "6/1 2 2 3 4"),
    Shape("plain/edge_lists", dijkstra, "3 3/1 2 1/1 3 3/2 3 1"),
    Shape("plain/query_lists", range_sums, "1 3/1/1 1 2/1 1 1/2 1 1"),
    Shape("plain/multi_tests", count_distinct, "2/1/1/1/1"),
)
