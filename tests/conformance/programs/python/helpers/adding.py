numbers = list(map(int, input().split()))


def add_line():
    return sum(numbers)
