// What the programs of classics.toml and rare.toml may use.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <map>
#include <queue>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>
using namespace std;
using ll = long long;

ll get() {
    ll value = 0;
    return scanf("%lld", &value) == 1 ? value : 0;
}

vector<ll> get(ll count) {
    vector<ll> values(count);
    for (ll &value : values) value = get();
    return values;
}

string word() {
    static char letters[1 << 20];
    return scanf("%s", letters) == 1 ? letters : "";
}

void put(ll value) { printf("%lld\n", value); }
