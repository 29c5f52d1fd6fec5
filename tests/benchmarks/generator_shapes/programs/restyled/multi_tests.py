import random

left = random.randint(1, 30)
tests = []
while left:
    n = random.randint(1, left)
    left -= n
    tests.append([random.getrandbits(4) + 1 for _ in range(n)])
print(len(tests))
for test in tests:
    print(len(test))
    print(*test)
