// Right as it stands. Tests make it wrong by replacing one piece of text.
#include <cstdio>
#include <limits>
#include <queue>
#include <set>
#include <string>
#include <vector>
using namespace std;
typedef long long Time;

int m, n;
vector<Time> cost;
const int DR[] = {0, -1, 0, 1}, DC[] = {1, 0, -1, 0};

Time leg(int from, int to, string &moves, set<int> &cells) {
    vector<Time> best(m * n, numeric_limits<Time>::max());
    vector<int> came(m * n, -1);
    vector<bool> done(m * n);
    priority_queue<pair<Time, int>, vector<pair<Time, int>>, greater<pair<Time, int>>> open;
    open.push({best[from] = 0, from});
    while (!open.empty()) {
        int at = open.top().second;
        open.pop();
        done[at] = true;
        for (int d = 0; d < 4; d++) {
            int r = at / n + DR[d], c = at % n + DC[d], next = r * n + c;
            if (r < 0 || r >= m || c < 0 || c >= n || done[next]) continue;
            if (best[at] + cost[next] < best[next]) {
                came[next] = d;
                open.push({best[next] = best[at] + cost[next], next});
            }
        }
    }
    string back;
    for (int at = to; came[at] >= 0; at -= DR[came[at]] * n + DC[came[at]]) {
        cells.insert(at);
        back += "ENWS"[came[at]];
    }
    moves.append(back.rbegin(), back.rend());
    return best[to];
}

int main() {
    int levels, x, y;
    scanf("%d", &levels);
    while (levels--) {
        scanf("%d %d", &m, &n);
        cost.clear();
        for (long long i = 0, time; i < m * n; i++) scanf("%lld", &time), cost.push_back(time);
        do {
            scanf("%d %d", &x, &y);
            int entry = (m - 1) * n, stop = x ? (y - 1) * n + x - 1 : entry;
            string moves;
            set<int> cells = {entry};
            Time time = leg(entry, stop, moves, cells);
            time += leg(stop, n - 1, moves, cells);
            printf("%lld %d %s\n", (long long)time, (int)cells.size(), moves.c_str());
        } while (x);
    }
}
