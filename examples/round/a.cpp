// A. Buy on one day and sell on a later one. What is the best profit?
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    long long cheapest = 1e18, best = 0;
    for (int day = 0; day < n; day++) {
        long long price;
        cin >> price;
        best = max(best, price - cheapest);
        cheapest = min(cheapest, price);
    }
    cout << best << endl;
}
