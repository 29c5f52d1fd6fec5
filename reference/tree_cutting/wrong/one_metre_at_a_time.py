# Wrong: lowers the saw one metre at a time, from as high as 1,000,000,000.
from bisect import bisect_right
from itertools import accumulate

n, wanted = map(int, input().split())
heights = sorted(map(int, input().split()))
totals = [0, *accumulate(heights)]


def wood(cut: int) -> int:
    short = bisect_right(heights, cut)
    return totals[n] - totals[short] - (n - short) * cut


cut = heights[-1]
while wood(cut) < wanted:
    cut -= 1
print(cut)
