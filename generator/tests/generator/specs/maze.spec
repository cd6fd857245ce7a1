H: 2..1000, W: 2..1000
G[H][W]: ".#S"
C[1..1e5]: "UDLR"
require count(G == "S") == 1
