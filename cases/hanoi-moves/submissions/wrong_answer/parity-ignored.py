# Wrong: the well-known bit formula ends on C only when N is odd.
for m in range(1, 2 ** int(input())):
    source = (m & m - 1) % 3
    target = ((m | m - 1) + 1) % 3
    print(f"{(m & -m).bit_length()}:{'ABC'[source]}->{'ABC'[target]}")
