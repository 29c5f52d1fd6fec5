// The hand-made heap holds N entries, but lazy deletion can leave up to M in it: RE.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <vector>
using namespace std;
typedef int Dist;
typedef pair<Dist, int> Item;
const Dist INF = 2100000000;
int n, m, k;
vector<vector<pair<int, int>>> adj;

struct Heap {
    int size;
    Item a[200005];
    void push(Item x) { a[size++] = x, push_heap(a, a + size, greater<Item>()); }
    void pop() { pop_heap(a, a + size, greater<Item>()), size--; }
    Item top() { return a[0]; }
    bool empty() { return size == 0; }
} pq;

vector<Dist> dijkstra(const vector<int>& sources) {
    vector<Dist> dist(n + 1, INF);
    for (int s : sources) dist[s] = 0, pq.push({0, s});
    while (!pq.empty()) {
        auto [d, u] = pq.top();
        pq.pop();
        if (d > dist[u]) continue;
        for (auto [v, w] : adj[u])
            if (d + w < dist[v]) dist[v] = d + w, pq.push({dist[v], v});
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
