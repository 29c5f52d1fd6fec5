import random

n, q = random.randint(1, 30), random.randint(1, 30)
print(n, q)
print(*[random.randint(1, 100) for _ in range(n)])
for _ in range(q):
    if random.randint(1, 2) == 1:
        print(1, random.randint(1, n), random.randint(1, 100))
    else:
        left = random.randint(1, n)
        print(2, left, random.randint(left, n))
