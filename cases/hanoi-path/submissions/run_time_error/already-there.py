# Crashes: when the start is the goal, it strips settled disks until none is left to look at.
input()
start, goal = input(), input()
while start[-1] == goal[-1]:
    start, goal = start[:-1], goal[:-1]


def route(a, b):
    if a == b:
        return []
    if a[-1] == b[-1]:
        return route(a[:-1], b[:-1])
    tower = "ABC".replace(a[-1], "").replace(b[-1], "") * (len(a) - 1)
    return route(a[:-1], tower) + [f"{len(a)}:{a[-1]}->{b[-1]}"] + route(tower, b[:-1])


(spare,) = set("ABC") - {start[-1], goal[-1]}
halfway = goal[-1] * (len(start) - 1) + spare
moves = min(route(start, goal), route(start, halfway) + route(halfway, goal), key=len)
print(len(moves), *moves, sep="\n")
