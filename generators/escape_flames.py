"""Escape the flames: a forest with a start, a house and any number of fires."""

from stress import Format, Grid, Int, Line

R = Int("R", 1, 50)
C = Int("C", 1, 50)
INPUT = Format(Line(R, C), Grid("forest", R, C, ".X*SD", counts={"S": 1, "D": 1}, walls="X"))
