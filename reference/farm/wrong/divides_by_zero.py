# Wrong: divides by a - b, which may be zero.
def sheep_and_goats(a: int, b: int, n: int, w: int) -> str:
    sheep, remainder = divmod(w - b * n, a - b)
    return f"{sheep} {n - sheep}" if remainder == 0 and 0 < sheep < n else "-1"


if __name__ == "__main__":
    print(sheep_and_goats(*map(int, input().split())))
