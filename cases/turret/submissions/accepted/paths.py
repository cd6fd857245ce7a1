# Keeps the standing turrets in a dictionary, and carries whole routes through the queue.
from collections import deque

n, m, k = map(int, input().split())
power = {}
for r in range(n):
    for c, value in enumerate(map(int, input().split())):
        if value > 0:
            power[r, c] = value
last = dict.fromkeys(power, 0)


def laser(start, goal):
    queue = deque([(start, [])])
    seen = {start}
    while queue:
        (r, c), path = queue.popleft()
        for cell in (r, (c + 1) % m), ((r + 1) % n, c), (r, (c - 1) % m), ((r - 1) % n, c):
            if cell == goal:
                return path
            if cell in power and cell not in seen:
                seen.add(cell)
                queue.append((cell, path + [cell]))
    return None


for turn in range(1, k + 1):
    if len(power) < 2:
        break
    order = sorted(power, key=lambda t: (power[t], -last[t], -t[0] - t[1], -t[1]))
    attacker, target = order[0], order[-1]
    power[attacker] += n + m
    last[attacker] = turn

    others = laser(attacker, target)
    if others is None:
        others = [((target[0] + i) % n, (target[1] + j) % m) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    for cell in order[1:]:
        if cell == target:
            power[cell] -= power[attacker]
        elif cell in others:
            power[cell] -= power[attacker] // 2
        else:
            power[cell] += 1
        if power[cell] <= 0:
            del power[cell]

print(max(power.values()))
