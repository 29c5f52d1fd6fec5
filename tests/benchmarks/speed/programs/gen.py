import random
import sys

random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else None)
R, C = random.randint(1, 8), random.randint(1, 8)
maze = [random.choices(".#F", [12, 4, 1], k=C) for _ in range(R)]
maze[random.randrange(R)][random.randrange(C)] = "J"
print(R, C)
for row in maze:
    print("".join(row))
