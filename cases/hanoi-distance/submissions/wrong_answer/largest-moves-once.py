# Wrong: moves the largest misplaced disk exactly once, though twice can be shorter.
n, start, goal = int(input()), input(), input()


def third(a, b):
    return ({"A", "B", "C"} - {a, b}).pop()


misplaced = [i for i in range(n) if start[i] != goal[i]]
total = 0
if misplaced:
    top = misplaced[-1]
    total = 1
    for position in start, goal:
        want = third(start[top], goal[top])
        for i in range(top - 1, -1, -1):
            if position[i] != want:
                total += 2**i
                want = third(position[i], want)
print(total)
