# expect: WA
print(max(map(int, input().split())))
