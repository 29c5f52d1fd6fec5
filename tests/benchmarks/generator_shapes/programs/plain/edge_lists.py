import random

n = random.randint(2, 30)
m = random.randint(1, min(30, n * (n - 1) // 2))
edges = set()
while len(edges) < m:
    u, v = random.randint(1, n), random.randint(1, n)
    if u != v:
        edges.add((min(u, v), max(u, v)))
print(n, m)
for u, v in edges:
    print(u, v, random.randint(1, 20))
