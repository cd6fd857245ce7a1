# Halves the numbers that are left with each question.
low, high = 1, int(input())
while low < high:
    middle = (low + high + 1) // 2
    print("?", middle, flush=True)
    if input() == "yes":
        high = middle - 1
    else:
        low = middle
print("!", low)
