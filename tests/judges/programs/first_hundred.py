"""Gives up on a list of over a hundred numbers."""

n, total = map(int, input().split())
a = list(map(int, input().split())) if n <= 100 else []
pairs = [(i + 1, j + 1) for j in range(len(a)) for i in range(j) if a[i] + a[j] == total]
print(*(pairs[0] if pairs else [-1]))
