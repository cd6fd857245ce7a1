N: 2..2e5, Q: 1..2e5
A[N]: -1e9..1e9
tree N { u, v }
repeat Q { oneof { "1", x: 1..N, d: -1e9..1e9 | "2", l: 1..N, r: l..N } }
