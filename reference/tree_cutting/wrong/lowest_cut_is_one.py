# Wrong: never tries a cut at ground level.
from bisect import bisect_right
from itertools import accumulate

n, wanted = map(int, input().split())
heights = sorted(map(int, input().split()))
totals = [0, *accumulate(heights)]


def wood(cut: int) -> int:
    short = bisect_right(heights, cut)
    return totals[n] - totals[short] - (n - short) * cut


low, high = 1, heights[-1]
while low < high:
    middle = (low + high + 1) // 2
    if wood(middle) >= wanted:
        low = middle
    else:
        high = middle - 1
print(low)
