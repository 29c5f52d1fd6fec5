import random
import time

random.seed(time.time())
n = random.randint(1, 30)
p = list(range(1, n + 1))
for _ in range(random.randint(0, n)):
    i, j = random.randrange(n), random.randrange(n)
    p[i], p[j] = p[j], p[i]
print(n)
print(" ".join(map(str, p)))
