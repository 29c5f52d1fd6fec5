# Wrong: takes equal appetites to mean several splits, but a herd of two has only one.
def sheep_and_goats(a: int, b: int, n: int, w: int) -> str:
    if a == b:
        return "-1"
    sheep, remainder = divmod(w - b * n, a - b)
    return f"{sheep} {n - sheep}" if remainder == 0 and 0 < sheep < n else "-1"


if __name__ == "__main__":
    print(sheep_and_goats(*map(int, input().split())))
