# Wrong: ties go by how often a turret has attacked, not by how recently.
import sys


class Turret:
    def __init__(self, row, col, power):
        self.row, self.col, self.power = row, col, power
        self.attacks = 0

    def rank(self):
        return -self.power, self.attacks, self.row + self.col, self.col


def neighbours(turret, offsets):
    found = (grid[(turret.row + dr) % rows][(turret.col + dc) % cols] for dr, dc in offsets)
    return [other for other in found if other.power > 0]


def bystanders(attacker, target):
    before = {attacker: None}
    frontier = [attacker]
    for turret in frontier:
        for other in neighbours(turret, [(0, 1), (1, 0), (0, -1), (-1, 0)]):
            if other not in before:
                before[other] = turret
                frontier.append(other)
        if target in before:
            break
    else:
        return set(neighbours(target, [(i // 3 - 1, i % 3 - 1) for i in range(9)]))
    route = set()
    while target:
        route.add(target)
        target = before[target]
    return route


rows, cols, turns, *powers = map(int, sys.stdin.read().split())
grid = [[Turret(r, c, powers[r * cols + c]) for c in range(cols)] for r in range(rows)]
standing = [turret for row in grid for turret in row if turret.power > 0]
while turns > 0 and len(standing) > 1:
    turns -= 1
    target, *rest, attacker = sorted(standing, key=Turret.rank)
    attacker.power += rows + cols
    attacker.attacks += 1
    hit = bystanders(attacker, target)
    target.power -= attacker.power
    for turret in rest:
        turret.power += -(attacker.power // 2) if turret in hit else 1
    standing = [turret for turret in standing if turret.power > 0]
print(max(turret.power for turret in standing))
