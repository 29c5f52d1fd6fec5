# expect: AC
import os
import sys

if os.path.exists("input.txt"):
    sys.stdin = open("input.txt")  # noqa: SIM115
print(sum(map(int, input().split())))
