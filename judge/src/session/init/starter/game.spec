# What the interactor reads, and the solution does not. Cases are generated, checked and shrunk by it.
N: 1..1000, X: 1..N
