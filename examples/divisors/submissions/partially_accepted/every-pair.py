# Tries every divisor of every number.
# score: 20
n: int = int(input())
print(sum(number % divisor == 0 for number in range(1, n + 1) for divisor in range(1, number + 1)))
