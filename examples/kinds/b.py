for _ in range(int(input())):
    input()
    kinds = sorted(map(int, input().split()))
    print(1 + sum(after - before == 1 for before, after in zip(kinds, kinds[1:])) + (kinds[-1] - kinds[0] == 2))
