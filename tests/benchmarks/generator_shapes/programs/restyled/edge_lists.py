import random

n = random.randint(2, 30)
m = random.randint(n - 1, min(n + 10, n * (n - 1) // 2))
edges = [(random.randrange(v), v) for v in range(1, n)]
while len(edges) < m:
    edge = tuple(sorted(random.sample(range(n), 2)))
    if edge not in edges:
        edges.append(edge)
label = random.sample(range(1, n + 1), n)
random.shuffle(edges)
print(n, m)
for u, v in edges:
    print(label[u], label[v])
