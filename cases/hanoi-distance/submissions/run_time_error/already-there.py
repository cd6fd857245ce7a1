# Crashes: when the start is the goal, there is no largest misplaced disk to find.
import sys

_, start, goal = sys.stdin.read().split()
last = max(i for i, (s, g) in enumerate(zip(start, goal)) if s != g)


def to_towers(position):
    cost = dict.fromkeys("ABC", 0)
    for i, peg in enumerate(position[:last]):
        x, y = set("ABC") - {peg}
        cost[x], cost[y] = cost[y] + 2**i, cost[x] + 2**i
    return cost


out, back = to_towers(start), to_towers(goal)
(spare,) = set("ABC") - {start[last], goal[last]}
print(1 + min(out[spare] + back[spare], out[goal[last]] + 2**last + back[start[last]]))
