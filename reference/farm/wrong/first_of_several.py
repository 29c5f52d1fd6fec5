# Wrong: when several splits fit, prints the first and not -1.
def sheep_and_goats(a: int, b: int, n: int, w: int) -> str:
    if a == b:
        return f"1 {n - 1}" if w == a * n else "-1"
    sheep, remainder = divmod(w - b * n, a - b)
    return f"{sheep} {n - sheep}" if remainder == 0 and 0 < sheep < n else "-1"


if __name__ == "__main__":
    print(sheep_and_goats(*map(int, input().split())))
