"""Laboratory: a floor plan of empty cells, walls and viruses."""

from stress import Format, Grid, Int, Line

N = Int("N", 3, 8)
M = Int("M", 3, 8)
INPUT = Format(Line(N, M), Grid("lab", N, M, [0, 1, 2], counts={0: (3, None), 2: (2, 10)}))
