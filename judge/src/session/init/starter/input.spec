# One line here for each line of the input. Cases are generated, checked and shrunk by it.
N: 1..1000
A[N]: -1e9..1e9
