// WA: Bellman-Ford is cut off after 100 rounds, too few for a long route.
#include <cstdio>
#include <vector>
using namespace std;

using Dist = long long;
const Dist INF = 1e18;
const int MAXN = 200005;
int n, m, k;
vector<pair<int, int>> roads[MAXN];

void addRoad(int a, int b, int t) { roads[a].push_back({b, t}); }

vector<Dist> distances(const vector<int>& sources) {
    vector<Dist> dist(n + 1, INF);
    for (int s : sources) dist[s] = 0;
    bool changed = true;
    for (int round = 0; changed && round < 100; round++) {
        changed = false;
        for (int u = 1; u <= n; u++) {
            if (dist[u] == INF) continue;
            for (auto [v, t] : roads[u]) {
                if (dist[u] + t < dist[v]) {
                    dist[v] = dist[u] + t;
                    changed = true;
                }
            }
        }
    }
    return dist;
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int i = 0; i < m; i++) {
        int a, b, t;
        scanf("%d %d %d", &a, &b, &t);
        addRoad(a, b, t);
        addRoad(b, a, t);
    }
    vector<int> followers(k);
    for (int& f : followers) scanf("%d", &f);
    vector<Dist> mine = distances({1}), theirs = distances(followers);
    int safe = 0;
    for (int v = 2; v <= n; v++)
        if (mine[v] < theirs[v]) printf(safe++ ? " %d" : "%d", v);
    puts(safe ? "" : "0");
}
