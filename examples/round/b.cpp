// B. The tickets are numbered from 1 to N. How many were sold twice or more?
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, sales;
    cin >> n >> sales;
    vector<int> sold(n);
    for (int ticket; sales-- && cin >> ticket;) {
        sold[ticket]++;
    }
    cout << count_if(sold.begin(), sold.end(), [](int times) { return times > 1; }) << endl;
}
