# expect: AC
"""sys.stdin = open("input.txt")"""

# sys.stdin = open("input.txt")
print(sum(map(int, input().split())))
