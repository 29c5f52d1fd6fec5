from random import *  # noqa: F403


def array(n, low, high):
    return [randint(low, high) for _ in range(n)]  # noqa: F405


n = array(1, 1, 30)[0]
starts = array(n, 0, 100)
ends = [start + length for start, length in zip(starts, array(n, 1, 25), strict=True)]
for line in [n], starts, ends:
    print(*line)
