# Wrong: fills in the first three stairs even when there are fewer.
n = int(input())
score = [int(input()) for _ in range(n)]
best = [score[0], score[0] + score[1], max(score[0], score[1]) + score[2]]
for i in range(3, n):
    best.append(max(best[i - 2], best[i - 3] + score[i - 1]) + score[i])
print(best[n - 1])
