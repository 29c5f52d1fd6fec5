// RE: the edge array has room for M entries, but each road takes two.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

using Dist = long long;
const Dist INF = 1e18;
const int MAXN = 200005, MAXM = 500005;
int n, m, k;
struct Edge {
    int to, length, next;
} edges[MAXM];
int head[MAXN], used;

void addRoad(int a, int b, int t) {
    edges[++used] = {b, t, head[a]};
    head[a] = used;
}

vector<Dist> dijkstra(const vector<int>& sources) {
    vector<Dist> dist(n + 1, INF);
    priority_queue<pair<Dist, int>, vector<pair<Dist, int>>, greater<>> heap;
    for (int s : sources) {
        dist[s] = 0;
        heap.push({0, s});
    }
    while (!heap.empty()) {
        auto [d, u] = heap.top();
        heap.pop();
        if (d > dist[u]) continue;
        for (int e = head[u]; e; e = edges[e].next) {
            int v = edges[e].to, t = edges[e].length;
            if (d + t < dist[v]) {
                dist[v] = d + t;
                heap.push({dist[v], v});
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
    vector<Dist> mine = dijkstra({1}), theirs = dijkstra(followers);
    int safe = 0;
    for (int v = 2; v <= n; v++)
        if (mine[v] < theirs[v]) printf(safe++ ? " %d" : "%d", v);
    puts(safe ? "" : "0");
}
