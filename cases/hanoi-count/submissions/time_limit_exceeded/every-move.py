# Too slow: counts the moves one by one.
towers = [int(input())]
moves = 0
while towers:
    disks = towers.pop()
    if disks > 0:
        moves += 1
        towers += [disks - 1, disks - 1]
print(moves)
