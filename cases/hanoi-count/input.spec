# The number of disks.
N: 1..1000
