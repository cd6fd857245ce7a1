# Crashes: the table has no room for disk 1000.
n, d = map(int, input().split())
moves = [0] * 1000
moves[n] = 1
for disk in range(n - 1, 0, -1):
    moves[disk] = 2 * moves[disk + 1]
print(moves[d])
