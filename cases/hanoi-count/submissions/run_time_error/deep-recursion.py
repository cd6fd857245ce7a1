# Crashes: N = 1000 goes deeper than Python's limit on recursion.
def moves(disks):
    return 0 if disks == 0 else 2 * moves(disks - 1) + 1


print(moves(int(input())))
