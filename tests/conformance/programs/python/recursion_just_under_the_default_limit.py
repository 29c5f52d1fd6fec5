# expect: AC
def descend(depth):
    return depth and descend(depth - 1)


descend(995)
print(sum(map(int, input().split())))
