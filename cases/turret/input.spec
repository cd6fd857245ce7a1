# The board's rows and columns, and the number of turns.
N: 4..10, M: 4..10, K: 1..1000
# Each turret's power; 0 is a wreck.
G[N][M]: 0..5000
require count(G != 0) >= 2
