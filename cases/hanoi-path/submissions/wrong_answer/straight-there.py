# Wrong: moves each disk straight to its peg, even from under or onto a smaller one.
n, start, goal = int(input()), input(), input()
moves = [f"{i + 1}:{start[i]}->{goal[i]}" for i in reversed(range(n)) if start[i] != goal[i]]
print(len(moves), *moves, sep="\n")
