// Habits of programs that were accepted under g++ on 64-bit Linux.
#pragma GCC optimize("O3")
#pragma GCC target("avx2")
#include <bits/stdc++.h>
using namespace std;

struct Item {
  int key, place;
  bool operator<(const Item& other) { return key < other.key; }
};
struct ByKey {
  bool operator()(const Item& a, const Item& b) const { return a.key < b.key; }
};
template <size_t N> int last(array<int, N> items) { return items[N - 1]; }
int table[2000][2000];
char word[20];

main() {
  long n, m;
  scanf("%ld", &n);
  cin >> m >> word + 1;
  unsigned long int big = 1UL << 40;
  size_t square = n * n;
  printf("%ld %lu %zu %s %d\n", n * m, big, square, word + 1, __builtin_popcountl(big - 1));
  long long small = 7;
  vector<int> v = {3, 1, 2};
  printf("%d %lld %ld %5.2f %*d %c %.3Lf %%\n", small, v.size(), v.size(), 1.5f, 4, 9, 'x', 2.5L);
  cout << LONG_MAX << ' ' << stol("5000000000") << ' ' << max(0L, v.end() - v.begin()) << ' ' << min(square, v.size())
       << ' ' << __gcd(12, -18) << ' ' << __gcd(n, m) << ' ' << __lg(n) << ' ' << last(array<int, 2>{4, 5}) << endl;

  int k = m % 5 + 3, zeros[k] = {0,};
  int local[1000000];
  for (int i = 0; i < 1000000; i++) local[i] = table[i / 2000][i % 2000] + i;
  cout << zeros[k - 1] << ' ' << local[n] << ' ' << (long long)((__int128)n * n * n * n % 1000003) << endl;

  for (int size : {5, 16, 17, 100, 3000}) {
    vector<Item> items;
    for (int i = 0; i < size; i++) items.push_back({rand() % 7, i});
    priority_queue<Item, vector<Item>, ByKey> heap(items.begin(), items.end());
    uint order = max_element(items.begin(), items.end())->place;
    sort(items.begin(), items.end());
    for (Item item : items) order = order * 31 + item.place, heap.push(item);
    for (; !heap.empty(); heap.pop()) order = order * 31 + heap.top().place;
    cout << order << endl;
    srand(size);
  }
}
