"""Keep the best score on the last stair, by how it was reached. O(n)."""

import sys


def best_score(scores: list[int]) -> int:
    # The best totals that end on this stair, by a jump or by a step, and on the stair below it.
    # The ground is no stair, so reaching the first one counts as a jump.
    jumped, stepped, below = scores[0], 0, 0
    for score in scores[1:]:
        jumped, stepped, below = below + score, jumped + score, max(jumped, stepped)
    return max(jumped, stepped)


if __name__ == "__main__":
    _, *scores = map(int, sys.stdin.read().split())
    print(best_score(scores))
