# Wrong: math.pow gives a double, which loses the last digits from N = 54.
import math

print(int(math.pow(2, int(input())) - 1))
