# The number of disks, then the peg of each disk at the start and at the goal.
N: 1..16
S[N]: "ABC"
G[N]: "ABC"
