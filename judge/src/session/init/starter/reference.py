# Adds up every run: slow, and easy to trust.
from itertools import accumulate

count = int(input())
numbers = [int(word) for word in input().split()]
print(max(max(accumulate(numbers[first:])) for first in range(count)))
