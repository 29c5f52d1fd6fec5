from stress import Format, Int, Line, List, Problem

N = Int("N", 1, 300)
INPUT = Format(Line(N), Line(List("a", N, Int("value", 1, 100))))
PROBLEM = Problem(INPUT, lambda a: sum(a))
