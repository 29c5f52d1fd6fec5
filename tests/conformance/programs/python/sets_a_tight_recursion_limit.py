# expect: AC
import sys


def total(values, depth):
    return total(values, depth - 1) if depth else values[0] + values[1]


numbers = list(map(int, input().split()))
assert sys.getrecursionlimit() == 1000
sys.setrecursionlimit(52)
answer = total(numbers, 50)
sys.setrecursionlimit(2**31 - 1)
print(answer)
