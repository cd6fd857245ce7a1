// Wrong: the last tie-break uses the row where the column belongs.
#include <cstdio>
#include <set>
#include <tuple>
#include <vector>
using namespace std;

int main() {
    int n, m, k;
    if (scanf("%d %d %d", &n, &m, &k) != 3) return 1;
    vector<int> atk(n * m), used(n * m);
    for (int &value : atk)
        if (scanf("%d", &value) != 1) return 1;
    auto moved = [&](int id, int dr, int dc) { return (id / m + dr + n) % n * m + (id % m + dc + m) % m; };

    for (int turn = 1; turn <= k; turn++) {
        set<tuple<int, int, int, int, int>> order;
        for (int id = 0; id < n * m; id++)
            if (atk[id] > 0) order.insert({atk[id], -used[id], -(id / m + id % m), -(id / m), id});
        if (order.size() == 1) break;
        int src = get<4>(*order.begin()), dst = get<4>(*order.rbegin());
        atk[src] += n + m;
        used[src] = turn;

        vector<int> prev(n * m, -1), open = {src};
        prev[src] = src;
        for (size_t i = 0; i < open.size(); i++) {
            int id = open[i];
            for (int next : {moved(id, 0, 1), moved(id, 1, 0), moved(id, 0, -1), moved(id, -1, 0)}) {
                if (atk[next] <= 0 || prev[next] != -1) continue;
                prev[next] = id;
                open.push_back(next);
            }
        }

        set<int> side;
        if (prev[dst] != -1) {
            for (int id = dst; id != src; id = prev[id]) side.insert(id);
        } else {
            for (int dr : {-1, 0, 1})
                for (int dc : {-1, 0, 1}) side.insert(moved(dst, dr, dc));
        }
        for (int id = 0; id < n * m; id++) {
            if (id == src || atk[id] <= 0) continue;
            atk[id] += id == dst ? -atk[src] : side.count(id) ? -atk[src] / 2 : 1;
        }
    }
    printf("%d\n", *set<int>(atk.begin(), atk.end()).rbegin());
}
