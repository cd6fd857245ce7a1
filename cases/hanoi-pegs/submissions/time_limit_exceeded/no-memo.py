# Too slow: the recurrence, with nothing remembered.
def f(n, p):
    if n == 1 or p == 3:
        return 2**n - 1
    return min(2 * f(k, p) + f(n - k, p - 1) for k in range(1, n))


print(f(*map(int, input().split())))
