// Two Dijkstras: one from point 1, one from all the followers at once. O(M log M).
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const long long INF = 1e18;
int n, m, k;
vector<vector<pair<int, int>>> roads;

vector<long long> distances(const vector<int>& starts) {
    vector<long long> distance(n + 1, INF);
    using Entry = pair<long long, int>;
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;
    for (int start : starts) {
        distance[start] = 0;
        heap.push({0, start});
    }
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
    return distance;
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
    auto runner = distances({1}), nearest = distances(followers);
    int safe = 0;
    for (int point = 2; point <= n; point++)
        if (runner[point] < nearest[point]) cout << (safe++ ? " " : "") << point;
    cout << (safe ? "\n" : "0\n");
}
