import random

n = random.randint(1, 30)
print(n, random.randint(1, 100))
weights = [random.randint(1, 30) for _ in range(n)]
values = [random.randint(1, 100) for _ in range(n)]
print(*weights)
print(*values)
