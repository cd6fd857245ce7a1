N: 2..1e5, M: N-1..min(2e5, N*(N-1)/2)
graph N, M simple connected { u, v, w: 1..1e9 }
S: 1..N, D: 1..N
require S != D
