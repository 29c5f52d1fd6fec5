import random

n = random.randint(1, 30)
p = list(range(1, n + 1))
random.shuffle(p)
print(n)
print(*p)
