# Wrong: takes each move of the usual solution for two.
print(2 * (2 ** int(input()) - 1))
