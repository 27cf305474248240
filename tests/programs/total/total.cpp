#include <iostream>

int main() {
    long long n, x, total = 0;
    std::cin >> n;
    while (n--) {
        std::cin >> x;
        total += x;
    }
    std::cout << total << "\n";
}
