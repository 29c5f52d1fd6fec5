"""Takes it for granted that there is a pair."""

_, total = map(int, input().split())
places, pairs = {}, []
for place, number in enumerate(map(int, input().split()), 1):
    if total - number in places:
        pairs.append((places[total - number], place))
    places[number] = place
print(*pairs[0])
