// What the programs of classics.toml may use.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <queue>
#include <utility>
#include <vector>
using namespace std;
using ll = long long;

ll get() {
    ll value = 0;
    return scanf("%lld", &value) == 1 ? value : 0;
}

void put(ll value) { printf("%lld\n", value); }
