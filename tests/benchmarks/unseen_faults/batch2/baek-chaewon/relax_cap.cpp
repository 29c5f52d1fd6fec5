// A point may improve at most 100 times, a cap meant to keep the heap small: WA.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;
typedef int Dist;
typedef pair<Dist, int> Item;
const Dist INF = 2100000000;
int n, m, k;
vector<vector<pair<int, int>>> adj;

vector<Dist> dijkstra(const vector<int>& sources) {
    vector<Dist> dist(n + 1, INF);
    vector<int> pushes(n + 1);
    priority_queue<Item, vector<Item>, greater<Item>> pq;
    for (int s : sources) dist[s] = 0, pq.push({0, s});
    while (!pq.empty()) {
        auto [d, u] = pq.top();
        pq.pop();
        if (d > dist[u]) continue;
        for (auto [v, w] : adj[u])
            if (d + w < dist[v] && pushes[v]++ < 100) dist[v] = d + w, pq.push({dist[v], v});
    }
    return dist;
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    adj.resize(n + 1);
    for (int i = 0; i < m; i++) {
        int a, b, t;
        scanf("%d %d %d", &a, &b, &t);
        adj[a].push_back({b, t});
        adj[b].push_back({a, t});
    }
    vector<int> followers(k);
    for (int& f : followers) scanf("%d", &f);
    vector<Dist> her = dijkstra({1}), them = dijkstra(followers);
    bool any = false;
    for (int v = 2; v <= n; v++)
        if (her[v] < them[v]) printf("%d ", v), any = true;
    puts(any ? "" : "0");
}
