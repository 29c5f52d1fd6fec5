# Wrong: steps up from the stair below without asking how that one was reached.
n = int(input())
score = [0] + [int(input()) for _ in range(n)]
best = [0] * (n + 1)
for i in range(1, n + 1):
    if i <= 2:
        best[i] = best[i - 1] + score[i]
    else:
        best[i] = max(best[i - 2], best[i - 1]) + score[i]
print(best[n])
