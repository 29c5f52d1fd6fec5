# Wrong: the counters run on from one test to the next.
calls = [(1, 0), (0, 1)]
for n in range(2, 41):
    calls.append((calls[n - 1][0] + calls[n - 2][0], calls[n - 1][1] + calls[n - 2][1]))
zeros = ones = 0
for _ in range(int(input())):
    n = int(input())
    zeros += calls[n][0]
    ones += calls[n][1]
    print(zeros, ones)
