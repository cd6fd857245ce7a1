// The greatest sum of consecutive elements, in one pass. It has a bug for docs/stress.md to find.
#include <algorithm>
#include <iostream>

int main() {
    long long n, x, ending = 0, best = 0;
    std::cin >> n;
    while (n-- && std::cin >> x) {
        ending = std::max(ending, 0LL) + x;
        best = std::max(best, ending);
    }
    std::cout << best << '\n';
}
