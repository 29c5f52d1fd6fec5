# expect: AC
with open(0) as file:
    print(sum(map(int, file.read().split())))
