# Crashes: right for four pegs or more, but with three it asks for C(t - 1, -1).
from math import comb

n, p = map(int, input().split())
total = t = run = 0
while n > 0:
    run += comb(t + p - 4, p - 4)
    total += min(n, run) * 2**t
    n -= run
    t += 1
print(total)
