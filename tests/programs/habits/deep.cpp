// Recursion half a million deep, in several shapes, with names that the library also has.
#include <functional>
#include <iostream>
using std::cout;
using std::function;

int y1, index;
long long odd(int n, double weight);
long long even(int n, long long sum) { return n ? odd(n - 1, 0.5) + sum : 0; }
long long odd(int n, double weight) { return n ? even(n - 1, n) % 1000003 + weight * 2 : 1; }

int main() {
  std::cin >> y1;
  function<void(int)> walk = [&](int depth) {
    if (depth < 5 * y1) walk(depth + 1);
    index ^= depth;
  };
  walk(0);
  cout << index << ' ' << even(5 * y1, 1) << '\n';
}
