# expect: AC
with open("input.txt") as file:  # rejected
    print(sum(map(int, file.read().split())))
