T: 1..1e4
repeat T {
  N: 1..2e5, K: 1..N
  P[N]: perm
  X[K]: 1..1e9 distinct sorted
}
require sum(N) <= 2e5
