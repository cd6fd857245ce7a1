#include <bits/stdc++.h>
using namespace std;
using ll = long long;
using vi = vector<int>;
using pii = pair<int, int>;
#define FOR(i, a, b) for (int i = (a); i < (int)(b); i++)
#define rep(i, n) FOR(i, 0, n)
#define all(v) (v).begin(), (v).end()
#define sz(v) ((int)(v).size())
#define pb push_back
#define fi first
#define se second
#define FAST ios::sync_with_stdio(false), cin.tie(nullptr)
template <class T> bool chmin(T &a, T b) { return b < a ? a = b, true : false; }
template <class T> bool chmax(T &a, T b) { return a < b ? a = b, true : false; }
ll power(ll base, ll exponent, ll modulus) {
    ll result = 1;
    for (; exponent > 0; exponent /= 2, base = base * base % modulus)
        if (exponent % 2) result = result * base % modulus;
    return result;
}

