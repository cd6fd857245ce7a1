# Wrong: the attacker takes splash from its own shell.
from collections import deque

N, M, K = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(N)]
when = [[0] * M for _ in range(N)]
dx = [0, 1, 0, -1, -1, -1, 1, 1]
dy = [1, 0, -1, 0, -1, 1, -1, 1]


def find_path(sx, sy, ex, ey):
    back = [[None] * M for _ in range(N)]
    back[sx][sy] = (sx, sy)
    q = deque([(sx, sy)])
    while q and back[ex][ey] is None:
        x, y = q.popleft()
        for d in range(4):
            nx, ny = (x + dx[d]) % N, (y + dy[d]) % M
            if board[nx][ny] > 0 and back[nx][ny] is None:
                back[nx][ny] = (x, y)
                q.append((nx, ny))
    if back[ex][ey] is None:
        return None
    path = []
    x, y = back[ex][ey]
    while (x, y) != (sx, sy):
        path.append((x, y))
        x, y = back[x][y]
    return path


for t in range(1, K + 1):
    towers = [(board[i][j], -when[i][j], -i - j, -j, i, j) for i in range(N) for j in range(M) if board[i][j] > 0]
    if len(towers) <= 1:
        break
    sx, sy = min(towers)[4:]
    ex, ey = max(towers)[4:]
    board[sx][sy] += N + M
    when[sx][sy] = t
    damage = board[sx][sy]

    victims = find_path(sx, sy, ex, ey)
    if victims is None:
        victims = [((ex + dx[d]) % N, (ey + dy[d]) % M) for d in range(8)]
    board[ex][ey] -= damage
    for x, y in victims:
        board[x][y] -= damage // 2

    busy = {(sx, sy), (ex, ey), *victims}
    for *_, i, j in towers:
        if (i, j) not in busy:
            board[i][j] += 1

print(max(map(max, board)))
