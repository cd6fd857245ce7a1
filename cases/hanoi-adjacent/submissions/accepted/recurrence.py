# The smaller disks cross three times, and the largest takes two steps.
moves = 0
for _ in range(int(input())):
    moves = 3 * moves + 2
print(moves)
