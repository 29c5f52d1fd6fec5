def first_pair(total, numbers):
    places = {}
    for place, number in enumerate(numbers, 1):
        if total - number in places:
            return places[total - number], place
        places[number] = place
    return (-1,)


_, total = map(int, input().split())
print(*first_pair(total, map(int, input().split())))
