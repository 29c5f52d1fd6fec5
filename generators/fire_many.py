"""Fire, many times over: several mazes in one file."""

from stress import Format, Grid, Int, Line, Tests

T = Int("T", 1, 1000)
R = Int("R", 1, 1000)
C = Int("C", 1, 1000)
maze = Grid("maze", R, C, ".#JF", counts={"J": 1}, walls="#")
INPUT = Format(T, Tests("tests", T, Line(R, C), maze, total={R * C: 1_000_000}))
