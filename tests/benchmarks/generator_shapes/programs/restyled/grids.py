from random import choices, randint, sample, uniform

h, w = randint(1, 30), randint(2, 30)
density = uniform(0.1, 0.4)
rows = [choices(".#", [1 - density, density], k=w) for _ in range(h)]
(a, b), (c, d) = sample([(i, j) for i in range(h) for j in range(w)], 2)
rows[a][b], rows[c][d] = "S", "T"
print(h, w)
print("\n".join(map("".join, rows)))
