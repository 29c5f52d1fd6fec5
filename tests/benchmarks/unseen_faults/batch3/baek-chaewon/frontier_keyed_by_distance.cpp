// WA: the frontier maps a distance to one point, so a point that ties is never expanded.
#include <cstdio>
#include <map>
#include <vector>
using namespace std;

using Dist = long long;
const Dist INF = 1e18;
const int MAXN = 200005;
int n, m, k;
vector<pair<int, int>> roads[MAXN];

void addRoad(int a, int b, int t) { roads[a].push_back({b, t}); }

vector<Dist> dijkstra(const vector<int>& sources) {
    vector<Dist> dist(n + 1, INF);
    map<Dist, int> frontier;
    auto expand = [&](int u) {
        for (auto [v, t] : roads[u]) {
            if (dist[u] + t < dist[v]) {
                dist[v] = dist[u] + t;
                frontier.emplace(dist[v], v);
            }
        }
    };
    for (int s : sources) dist[s] = 0;
    for (int s : sources) expand(s);
    while (!frontier.empty()) {
        auto [d, u] = *frontier.begin();
        frontier.erase(frontier.begin());
        if (d == dist[u]) expand(u);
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
    vector<Dist> mine = dijkstra({1}), theirs = dijkstra(followers);
    int safe = 0;
    for (int v = 2; v <= n; v++)
        if (mine[v] < theirs[v]) printf(safe++ ? " %d" : "%d", v);
    puts(safe ? "" : "0");
}
