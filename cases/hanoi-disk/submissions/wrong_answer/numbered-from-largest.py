# Wrong: takes disk 1 for the largest.
n, d = map(int, input().split())
print(2 ** (d - 1))
