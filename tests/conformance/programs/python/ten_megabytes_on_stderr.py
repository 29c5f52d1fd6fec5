# expect: AC
import sys

sys.stderr.write("1" * (10 << 20))
print(sum(map(int, input().split())))
