# Counts the root of a square twice.
from math import isqrt

n: int = int(input())
print(2 * sum(n // divisor - divisor + 1 for divisor in range(1, isqrt(n) + 1)))
