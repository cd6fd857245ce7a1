#include <iostream>
#include <set>
using namespace std;

set<int> seen;

void solve() {
    int n, kinds = 0;
    cin >> n;
    while (n--) {
        int kind;
        cin >> kind;
        if (seen.insert(kind).second) kinds++;
    }
    cout << kinds << '\n';
}

int main() {
    int t;
    cin >> t;
    while (t--) solve();
}
