# The number of disks, and the disk whose moves are counted.
N: 1..1000, D: 1..N
