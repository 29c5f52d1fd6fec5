// RE: the edge array has one slot per road, but each road takes two.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

using Dist = long long;
using Item = pair<Dist, int>;
int n;
struct Edge { int to, w, next; };
vector<Edge> edges(500005);
int head[200001], used;

void add(int a, int b, int t) {
    edges[++used] = {b, t, head[a]};
    head[a] = used;
}

vector<Dist> dijkstra(const vector<int> &sources) {
    vector<Dist> dist(n + 1, 1e18);
    priority_queue<Item, vector<Item>, greater<Item>> pq;
    for (int s : sources) dist[s] = 0, pq.push({0, s});
    while (!pq.empty()) {
        auto [d, u] = pq.top();
        pq.pop();
        if (d > dist[u]) continue;
        for (int e = head[u]; e; e = edges[e].next) {
            int v = edges[e].to, w = edges[e].w;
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
        add(a, b, t);
        add(b, a, t);
    }
    vector<int> followers(k);
    for (int &f : followers) scanf("%d", &f);
    auto mine = dijkstra({1}), theirs = dijkstra(followers);
    bool any = false;
    for (int v = 2; v <= n; v++)
        if (mine[v] < theirs[v]) printf(any ? " %d" : "%d", v), any = true;
    puts(any ? "" : "0");
}
