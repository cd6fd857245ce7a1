// Too slow: tries every route by backtracking, and prunes only by the best length so far.
#include <stdio.h>
#include <string.h>

typedef struct {
    int row, col, power, last, on_trail, busy;
} Cell;

int rows, cols, turns, best_length;
Cell grid[10][10], *target, *trail[100], *best[100];

Cell *offset(Cell *cell, int down, int right) {
    return &grid[(cell->row + down + rows) % rows][(cell->col + right + cols) % cols];
}

int compare(Cell *a, Cell *b) {
    int keys[] = {a->power - b->power, b->last - a->last, b->row + b->col - a->row - a->col};
    for (int i = 0; i < 3; i++)
        if (keys[i]) return keys[i];
    return b->col - a->col;
}

void explore(Cell *cell, int length) {
    if (cell->power <= 0 || cell->on_trail || length >= best_length) return;
    if (cell == target) {
        best_length = length;
        memcpy(best, trail, sizeof best);
        return;
    }
    trail[length] = cell;
    cell->on_trail = 1;
    explore(offset(cell, 0, 1), length + 1);
    explore(offset(cell, 1, 0), length + 1);
    explore(offset(cell, 0, -1), length + 1);
    explore(offset(cell, -1, 0), length + 1);
    cell->on_trail = 0;
}

void strike(Cell *cell, int damage, int turn) {
    if (cell->busy != turn) cell->power -= damage;
    cell->busy = turn;
}

// The weakest standing turret for -1, the strongest for 1.
Cell *extreme(int sign) {
    Cell *found = NULL;
    for (int i = 0; i < rows * cols; i++) {
        Cell *cell = &grid[i / cols][i % cols];
        if (cell->power > 0 && (!found || sign * compare(cell, found) > 0)) found = cell;
    }
    return found;
}

int main(void) {
    if (scanf("%d %d %d", &rows, &cols, &turns) != 3) return 1;
    for (int i = 0; i < rows * cols; i++) {
        Cell *cell = &grid[i / cols][i % cols];
        cell->row = i / cols;
        cell->col = i % cols;
        if (scanf("%d", &cell->power) != 1) return 1;
    }
    for (int turn = 1; turn <= turns; turn++) {
        Cell *attacker = extreme(-1);
        target = extreme(1);
        if (attacker == target) break;
        attacker->power += rows + cols;
        attacker->last = attacker->busy = turn;

        best_length = 100;
        explore(attacker, 0);
        strike(target, attacker->power, turn);
        if (best_length < 100)
            for (int i = 1; i < best_length; i++) strike(best[i], attacker->power / 2, turn);
        else
            for (int i = 0; i < 9; i++) strike(offset(target, i / 3 - 1, i % 3 - 1), attacker->power / 2, turn);

        for (int i = 0; i < rows * cols; i++) {
            Cell *cell = &grid[i / cols][i % cols];
            if (cell->power > 0 && cell->busy != turn) cell->power++;
        }
    }
    printf("%d\n", extreme(1)->power);
    return 0;
}
