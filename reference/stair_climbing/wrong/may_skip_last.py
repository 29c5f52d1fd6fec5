# Wrong: may stop short of the last stair.
n = int(input())
score = [0] + [int(input()) for _ in range(n)]
best = [0] * (n + 1)
for i in range(1, n + 1):
    if i <= 2:
        best[i] = best[i - 1] + score[i]
    else:
        best[i] = max(best[i - 2], best[i - 3] + score[i - 1]) + score[i]
print(max(best))
