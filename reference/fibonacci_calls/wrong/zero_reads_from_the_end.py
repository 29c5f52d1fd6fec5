# Wrong: for N = 0, fib[N - 1] is the last entry of the table.
fib = [0, 1]
while len(fib) <= 40:
    fib.append(fib[-1] + fib[-2])
for _ in range(int(input())):
    n = int(input())
    print(fib[n - 1], fib[n])
