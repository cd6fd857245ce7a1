# Tries each number in turn, which takes too many questions.
last, number = int(input()), 1
while number < last:
    print("?", number + 1, flush=True)
    if input() == "yes":
        break
    number += 1
print("!", number)
