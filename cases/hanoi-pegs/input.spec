# The number of disks and of pegs.
N: 1..1000, P: 3..20
