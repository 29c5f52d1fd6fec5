# expect: TLE
import sys

while sys.stdin.readline() != "#":
    pass
