import random

n = random.randint(1, 30)
print(n)
print("".join(random.choice("abc") for _ in range(n)))
