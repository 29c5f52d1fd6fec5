// WA: the set compares distances alone, so a point as far as a waiting one is never queued.
#include <cstdio>
#include <set>
#include <vector>
using namespace std;

struct Item {
    long long d;
    int v;
    bool operator<(const Item &o) const { return d < o.d; }
};
int n;
vector<pair<int, int>> adj[200001];

vector<long long> dijkstra(const vector<int> &sources) {
    vector<long long> dist(n + 1, 1e18);
    set<Item> open;
    auto relax = [&](int u) {
        for (auto [v, w] : adj[u])
            if (dist[u] + w < dist[v]) {
                dist[v] = dist[u] + w;
                open.insert({dist[v], v});
            }
    };
    for (int s : sources) dist[s] = 0;
    for (int s : sources) relax(s);
    while (!open.empty()) {
        Item top = *open.begin();
        open.erase(open.begin());
        if (top.d == dist[top.v]) relax(top.v);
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
