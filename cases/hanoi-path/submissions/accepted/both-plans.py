# Plays both plans for the largest misplaced disk. On a tie it moves that disk twice.
n, start, goal = int(input()), input(), input()
THIRD = {a + b: c for a in "ABC" for b in "ABC" for c in "ABC" if len({a, b, c}) == 3}


def plan(detour):
    pegs, moves = list(start), []

    def put(disk, to):
        if pegs[disk] != to:
            spare = THIRD[pegs[disk] + to]
            for smaller in range(disk - 1, -1, -1):
                put(smaller, spare)
            moves.append((disk + 1, pegs[disk], to))
            pegs[disk] = to

    for disk in reversed(range(n)):
        if detour and pegs[disk] != goal[disk]:
            put(disk, THIRD[pegs[disk] + goal[disk]])
            detour = False
        put(disk, goal[disk])
    return moves


best = min(plan(True), plan(False), key=len)
print(len(best))
print("".join("%d:%s->%s\n" % move for move in best), end="")
