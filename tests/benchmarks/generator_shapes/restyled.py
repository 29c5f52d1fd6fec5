"""The same nine shapes, from generators written in other styles, with other faults."""

from collections import Counter, deque
from itertools import combinations, pairwise

from .shape import Shape, numbers


def fewest_coins(lines, faulty):
    """Greedy, which is right for 1 and any one other coin."""
    amount, coins = numbers(lines[0])[1], numbers(lines[1])
    if faulty:
        used = 0
        for coin in reversed(coins):
            used, amount = used + amount // coin, amount % coin
        return used
    fewest = [0]
    for total in range(1, amount + 1):
        fewest.append(1 + min(fewest[total - coin] for coin in coins if coin <= total))
    return fewest[-1]


def most_meetings(lines, faulty):
    """Shortest first. The short one must block two others."""
    meetings = zip(numbers(lines[1]), numbers(lines[2]), strict=True)
    held = []
    for start, end in sorted(meetings, key=lambda m: m[1] - m[0] if faulty else m[1]):
        if all(end <= other_start or other_end <= start for other_start, other_end in held):
            held.append((start, end))
    return len(held)


def contains(lines, faulty):
    """Restarts at a mismatch without backing up, which is right for patterns of up to two."""
    text, pattern = lines[1:]
    if not faulty:
        return pattern in text
    matched = 0
    for letter in text:
        matched = matched + 1 if letter == pattern[matched] else int(letter == pattern[0])
        if matched == len(pattern):
            return True
    return False


def widest_inversion(lines, faulty):
    """Only pairs with one of the two ends. Among three, every pair has one."""
    p = numbers(lines[1])
    pairs = [(i, j) for i, j in combinations(range(len(p)), 2) if p[i] > p[j]]
    return max((j - i for i, j in pairs if not faulty or i == 0 or j == len(p) - 1), default=0)


def shortest_walk(lines, faulty):
    """Supposes that there is never a detour. One needs a wall between, and a lane beside."""
    cells = {(r, c): cell for r, row in enumerate(lines[1:]) for c, cell in enumerate(row)}
    start, goal = (next(at for at, cell in cells.items() if cell == mark) for mark in "ST")
    distance, queue = {start: 0}, deque([start])
    while queue:
        r, c = queue.popleft()
        for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if cells.get(near, "#") != "#" and near not in distance:
                distance[near] = distance[r, c] + 1
                queue.append(near)
    if faulty and goal in distance:
        return abs(start[0] - goal[0]) + abs(start[1] - goal[1])
    return distance.get(goal)


def independent_set(lines, faulty):
    """The odd levels or the even ones. The first tree with better is the double star of six."""
    parents = dict(enumerate(numbers(lines[1]), 2))

    def best(vertex):
        below = [best(child) for child, parent in parents.items() if parent == vertex]
        without = sum(pair[0] if faulty else max(pair) for pair in below)
        return 1 + sum(pair[1] for pair in below), without

    return max(best(1))


def is_bipartite(lines, faulty):
    """Looks for triangles only. The next odd cycle has five edges."""
    edges = [numbers(line) for line in lines[1:]]
    near = {vertex: set() for edge in edges for vertex in edge}
    for u, v in edges:
        near[u].add(v)
        near[v].add(u)
    if faulty:
        return not any(near[u] & near[v] for u, v in edges)
    side, order = {1: False}, [1]
    for u in order:
        for v in near[u] - side.keys():
            side[v] = not side[u]
            order.append(v)
    return all(side[u] != side[v] for u, v in edges)


def least_held(lines, faulty):
    """A set for a multiset: add twice, remove once, ask."""
    held, answers = Counter(), []
    for kind, *value in map(str.split, lines[1:]):
        if kind == "?":
            answers.append(min(+held, default=None))
        elif kind == "+":
            held[int(value[0])] += 1
        else:
            held[int(value[0])] = 0 if faulty else held[int(value[0])] - 1
    return answers


def equal_neighbours(lines, faulty):
    """Reads one past the end of a shared array, where only a longer test leaves anything."""
    shared, answers = [0] * 31, []
    for a in map(numbers, lines[2::2]):
        shared[: len(a)] = a
        answers.append(sum(x == y for x, y in pairwise(shared[: len(a) + faulty])))
    return answers


SHAPES = (
    Shape("restyled/arrays", fewest_coins, "3 6/1 3 4"),
    Shape("restyled/parallel_arrays", most_meetings, "3/0 2 3/3 4 6"),
    Shape("restyled/strings", contains, "4 3/aaab/aab", cells=True),
    Shape("restyled/permutations", widest_inversion, "4/1 3 2 4"),
    Shape("restyled/grids", shortest_walk, "2 3/.../S#T", cells=True),
    Shape("restyled/trees", independent_set, "6/1 1 1 2 2"),
    Shape("restyled/edge_lists", is_bipartite, "5 5/1 2/2 3/3 4/4 5/5 1"),
    Shape("restyled/query_lists", least_held, "4/+ 1/+ 1/- 1/?"),
    Shape("restyled/multi_tests", equal_neighbours, "2/2/1 1/1/1"),
)
