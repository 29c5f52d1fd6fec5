// WA: heap keys keep 17 bits for the point, too few from point 131,072 on.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

using ll = long long;
const int BITS = 17;
int n;
vector<pair<int, int>> adj[200001];

vector<ll> dijkstra(const vector<int> &sources) {
    vector<ll> dist(n + 1, 1e18);
    priority_queue<ll, vector<ll>, greater<ll>> pq;
    for (int s : sources) dist[s] = 0, pq.push(s);
    while (!pq.empty()) {
        ll d = pq.top() >> BITS;
        int u = pq.top() & ((1 << BITS) - 1);
        pq.pop();
        if (d > dist[u]) continue;
        for (auto [v, w] : adj[u])
            if (d + w < dist[v]) {
                dist[v] = d + w;
                pq.push(dist[v] << BITS | v);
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
