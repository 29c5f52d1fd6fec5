"""Pairs a number with itself."""

_, total = map(int, input().split())
places = {number: place for place, number in enumerate(map(int, input().split()), 1)}
pairs = [sorted((places[x], places[total - x])) for x in places if total - x in places]
print(*(pairs[0] if pairs else [-1]))
