# Wrong: always parks all but P - 2 disks, which for four pegs is F(n) = 2 F(n - 2) + 3.
n, p = map(int, input().split())
f = [0]
for i in range(1, n + 1):
    f.append(2 * i - 1 if i < p else 2 * f[i - (p - 2)] + 2 * (p - 2) - 1)
print(f[n])
