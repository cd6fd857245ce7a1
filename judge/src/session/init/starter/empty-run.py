# Allows a run of no numbers, so it never answers less than 0.
input()
best = total = 0
for word in input().split():
    total = max(total + int(word), 0)
    best = max(best, total)
print(best)
