# Wrong: the table stops at 39.
calls = [(1, 0), (0, 1)]
for n in range(2, 40):
    calls.append((calls[n - 1][0] + calls[n - 2][0], calls[n - 1][1] + calls[n - 2][1]))
for _ in range(int(input())):
    print(*calls[int(input())])
