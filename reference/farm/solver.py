"""Solve the two equations. O(1)."""


def sheep_and_goats(a: int, b: int, n: int, w: int) -> str:
    if a == b:
        # Every split eats the same, and only a herd of two has just one split.
        return "1 1" if n == 2 and w == 2 * a else "-1"
    sheep, remainder = divmod(w - b * n, a - b)
    return f"{sheep} {n - sheep}" if remainder == 0 and 0 < sheep < n else "-1"


if __name__ == "__main__":
    print(sheep_and_goats(*map(int, input().split())))
