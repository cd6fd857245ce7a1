# Builds each solution's text from the one before, with the pegs renamed.
text = ""
for disk in range(1, int(input()) + 1):
    before = text.translate(str.maketrans("BC", "CB"))
    after = text.translate(str.maketrans("AB", "BA"))
    text = f"{before}{disk}:A->C\n{after}"
print(text, end="")
