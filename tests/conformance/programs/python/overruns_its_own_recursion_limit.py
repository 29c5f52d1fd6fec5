# expect: RE
import sys


def total(values, depth):
    return total(values, depth - 1) if depth else values[0] + values[1]  # crashes here


numbers = list(map(int, input().split()))
sys.setrecursionlimit(52)
print(total(numbers, 51))
