# Each larger disk doubles the count.
n, d = map(int, input().split())
print(1 << (n - d))
