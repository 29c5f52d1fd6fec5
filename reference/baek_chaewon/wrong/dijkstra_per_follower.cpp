// Wrong: one Dijkstra per follower, each of which may improve most of the points again.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const long long INF = 1e18;
int n, m, k;
vector<vector<pair<int, int>>> roads;

void improve(vector<long long>& distance, int start) {
    using Entry = pair<long long, int>;
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;
    distance[start] = 0;
    heap.push({0, start});
    while (!heap.empty()) {
        auto [so_far, point] = heap.top();
        heap.pop();
        if (so_far > distance[point]) continue;
        for (auto [next, length] : roads[point])
            if (so_far + length < distance[next]) {
                distance[next] = so_far + length;
                heap.push({distance[next], next});
            }
    }
}

int main() {
    ios::sync_with_stdio(false);
    cin >> n >> m >> k;
    roads.resize(n + 1);
    for (int i = 0; i < m; i++) {
        int a, b, length;
        cin >> a >> b >> length;
        roads[a].push_back({b, length});
        roads[b].push_back({a, length});
    }
    vector<int> followers(k);
    for (int& point : followers) cin >> point;
    vector<long long> runner(n + 1, INF), nearest(n + 1, INF);
    improve(runner, 1);
    for (int point : followers) improve(nearest, point);
    int safe = 0;
    for (int point = 2; point <= n; point++)
        if (runner[point] < nearest[point]) cout << (safe++ ? " " : "") << point;
    cout << (safe ? "\n" : "0\n");
}
