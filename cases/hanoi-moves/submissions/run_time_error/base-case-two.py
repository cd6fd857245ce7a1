# Crashes: the recursion stops at two disks, so with one it never stops.
def move(n, a, b, c):
    if n == 2:
        return [f"1:{a}->{b}", f"2:{a}->{c}", f"1:{b}->{c}"]
    return move(n - 1, a, c, b) + [f"{n}:{a}->{c}"] + move(n - 1, b, a, c)


print("\n".join(move(int(input()), "A", "B", "C")))
