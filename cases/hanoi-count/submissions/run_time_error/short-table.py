# Crashes: the table has no place for N = 1000.
disks: int = int(input())
moves: list[int] = [0] * 1000
for count in range(1, disks + 1):
    moves[count] = 2 * moves[count - 1] + 1
print(moves[disks])
