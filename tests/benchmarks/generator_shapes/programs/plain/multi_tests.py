import random

t = random.randint(1, 30)
print(t)
for _ in range(t):
    n = random.randint(1, 30)
    print(n)
    print(*[random.randint(1, 1000) for _ in range(n)])
