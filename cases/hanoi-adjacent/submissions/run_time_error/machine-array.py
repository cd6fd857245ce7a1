# Crashes: an array of 64-bit integers refuses the count from N = 40.
from array import array

moves = array("q", [0])
for _ in range(int(input())):
    moves.append(3 * moves[-1] + 2)
print(moves[-1])
