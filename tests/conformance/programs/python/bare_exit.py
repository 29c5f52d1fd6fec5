# expect: AC
print(sum(map(int, input().split())))
exit()
print("unreached")
