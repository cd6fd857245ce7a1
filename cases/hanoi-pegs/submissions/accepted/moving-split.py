# The recurrence, with a best split that only ever moves forward.
n, p = map(int, input().split())
fewer = [2**i - 1 for i in range(n + 1)]
for _ in range(4, p + 1):
    best = [0, 1]
    k = 1
    for i in range(2, n + 1):
        while k + 1 < i and 2 * best[k + 1] + fewer[i - k - 1] <= 2 * best[k] + fewer[i - k]:
            k += 1
        best.append(2 * best[k] + fewer[i - k])
    fewer = best
print(fewer[n])
