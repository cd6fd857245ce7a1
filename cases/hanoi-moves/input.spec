# The number of disks.
N: 1..20
