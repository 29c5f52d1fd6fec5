# Wrong: starts on the first stair, though a climb may jump over it.
n = int(input())
score = [0] + [int(input()) for _ in range(n)]
best = [0] * (n + 1)
for i in range(1, n + 1):
    if i <= 2:
        best[i] = best[i - 1] + score[i]
    elif i == 3:
        best[i] = score[1] + score[3]
    elif i == 4:
        best[i] = best[2] + score[4]
    else:
        best[i] = max(best[i - 2], best[i - 3] + score[i - 1]) + score[i]
print(best[n])
