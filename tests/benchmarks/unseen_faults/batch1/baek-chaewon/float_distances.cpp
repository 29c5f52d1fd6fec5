// WA: distances are floats, which cannot tell close arrivals apart above 2^24.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

using Dist = float;
using Item = pair<Dist, int>;
int n;
vector<pair<int, int>> adj[200001];

vector<Dist> dijkstra(const vector<int> &sources) {
    vector<Dist> dist(n + 1, 1e18);
    priority_queue<Item, vector<Item>, greater<Item>> pq;
    for (int s : sources) dist[s] = 0, pq.push({0, s});
    while (!pq.empty()) {
        auto [d, u] = pq.top();
        pq.pop();
        if (d > dist[u]) continue;
        for (auto [v, w] : adj[u]) {
            if (d + w < dist[v]) {
                dist[v] = d + w;
                pq.push({dist[v], v});
            }
        }
    }
    return dist;
}

int main() {
    int m, k;
    scanf("%d %d %d", &n, &m, &k);
    while (m--) {
        int a, b, t;
        scanf("%d %d %d", &a, &b, &t);
        adj[a].push_back({b, t});
        adj[b].push_back({a, t});
    }
    vector<int> followers(k);
    for (int &f : followers) scanf("%d", &f);
    auto mine = dijkstra({1}), theirs = dijkstra(followers);
    bool any = false;
    for (int v = 2; v <= n; v++)
        if (mine[v] < theirs[v]) printf(any ? " %d" : "%d", v), any = true;
    puts(any ? "" : "0");
}
