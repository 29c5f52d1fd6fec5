# expect: AC
import math

math.total = getattr(math, "total", 0) + sum(map(int, input().split()))
print(math.total)
