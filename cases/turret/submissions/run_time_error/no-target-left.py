# Crashes: with one turret left, it looks for the strongest in an empty list.
height, width, rounds = map(int, input().split())
hp = [int(word) for _ in range(height) for word in input().split()]
fired = [0] * len(hp)


def shifted(i, dr, dc):
    return (i // width + dr) % height * width + (i + dc) % width


def weakness(i):
    return -hp[i], fired[i], i // width + i % width, i % width


links = [[shifted(i, *step) for step in ((0, 1), (1, 0), (0, -1), (-1, 0))] for i in range(len(hp))]

for now in range(1, rounds + 1):
    alive = [i for i in range(len(hp)) if hp[i] > 0]
    shooter = max(alive, key=weakness)
    alive.remove(shooter)
    victim = min(alive, key=weakness)
    alive.remove(victim)
    hp[shooter] += height + width
    fired[shooter] = now

    ways = {shooter: ()}
    layer = [shooter]
    while layer and victim not in ways:
        previous, layer = layer, []
        for i in previous:
            for j in links[i]:
                if hp[j] > 0 and j not in ways:
                    ways[j] = ways[i] + (j,)
                    layer.append(j)
    grazed = ways.get(victim) or [shifted(victim, d // 3 - 1, d % 3 - 1) for d in range(9)]

    hp[victim] -= hp[shooter]
    for i in alive:
        hp[i] += -(hp[shooter] // 2) if i in grazed else 1

print(max(hp))
