# expect: AC
import functools
import sys

sys.setrecursionlimit(10**6)


@functools.cache
def descend(depth):
    return depth and descend(depth - 1)


descend(30_000)
print(sum(map(int, input().split())))
