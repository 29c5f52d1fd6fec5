# expect: AC
import os

out = os.fdopen(1, "w")
print(sum(map(int, input().split())), file=out)
