import random

r, c = random.randint(1, 30), random.randint(1, 30)
grid = [["#" if random.random() < 0.25 else "." for _ in range(c)] for _ in range(r)]
grid[0][0] = grid[-1][-1] = "."
print(r, c)
for row in grid:
    print("".join(row))
