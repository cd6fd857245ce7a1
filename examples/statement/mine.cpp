#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int count, capacity;
    std::cin >> count >> capacity;
    std::vector<long long> best(capacity + 1);
    while (count--) {
        int weight, value;
        std::cin >> weight >> value;
        for (int room = capacity; room > weight; room--)
            best[room] = std::max(best[room], best[room - weight] + value);
    }
    std::cout << best[capacity] << '\n';
}
