# expect: AC
print(sum(map(int, input().split())))
