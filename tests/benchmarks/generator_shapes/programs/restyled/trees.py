import random

n = random.randint(2, 30)
labels = list(range(2, n + 1))
random.shuffle(labels)
attached, parent = [1], {}
for vertex in labels:
    parent[vertex] = random.choice(attached)
    attached.append(vertex)
print(n)
print(*(parent[vertex] for vertex in range(2, n + 1)))
