# Too slow: searches the positions layer by layer, and there are 3^N of them.
input()
start, goal = input(), input()


def neighbours(position):
    tops = {peg: (position + peg).index(peg) for peg in "ABC"}
    for disk in tops.values():
        for peg, top in tops.items():
            if disk < top:
                yield position[:disk] + peg + position[disk + 1 :]


previous, layer, distance = set(), {start}, 0
while goal not in layer:
    previous, layer = layer, {after for position in layer for after in neighbours(position)} - layer - previous
    distance += 1
print(distance)
