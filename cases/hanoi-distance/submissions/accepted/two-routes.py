# Weighs moving the largest misplaced disk once against moving it twice.
input()
start, goal = (["ABC".index(letter) for letter in input()] for _ in range(2))
while start and start[-1] == goal[-1]:
    start.pop()
    goal.pop()


def gather(pegs, to):
    moves = 0
    for peg in reversed(pegs):
        moves *= 2
        if peg != to:
            moves += 1
            to = 3 - peg - to
    return moves


if start:
    a, b = start.pop(), goal.pop()
    once = gather(start, 3 - a - b) + 1 + gather(goal, 3 - a - b)
    twice = gather(start, b) + 2 ** len(start) + 1 + gather(goal, a)
    print(min(once, twice))
else:
    print(0)
