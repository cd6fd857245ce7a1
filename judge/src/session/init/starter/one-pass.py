# Keeps the best sum of a run that ends at the current number.
input()
numbers = [int(word) for word in input().split()]
best, ending_here = numbers[0], 0
for number in numbers:
    ending_here = max(ending_here + number, number)
    best = max(best, ending_here)
print(best)
