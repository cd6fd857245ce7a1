# Too slow: goes through every move and looks at which disk it takes.
n, d = map(int, input().split())
print(sum((move & -move).bit_length() == d for move in range(1, 2**n)))
