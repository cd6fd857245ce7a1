# Only the interactor reads this: the size of the range, and the secret.
N: 1..1000000, X: 1..N
