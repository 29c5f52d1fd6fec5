// Two Dijkstras: one from all the followers at once, then one from point 1. O(M log M).
#include <array>
#include <cstdio>
#include <numeric>
#include <queue>
#include <vector>
using namespace std;

const long long INF = 1e18;
// The roads from a point are roads[first[point]] up to roads[first[point + 1]].
vector<int> first;
vector<pair<int, int>> roads;
vector<long long> best;

int read_number() {
    int number = 0, next = getchar_unlocked();
    while (next != EOF && next < '0') next = getchar_unlocked();
    for (; next >= '0'; next = getchar_unlocked()) number = 10 * number + next - '0';
    return number;
}

// Lowers `best` wherever the starts are strictly nearer, and marks those points.
vector<bool> improve(const vector<int>& starts) {
    vector<bool> improved(best.size());
    using Entry = pair<long long, int>;
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;
    for (int start : starts) heap.push({best[start] = 0, start});
    while (!heap.empty()) {
        auto [so_far, point] = heap.top();
        heap.pop();
        if (so_far > best[point]) continue;
        improved[point] = true;
        for (int at = first[point]; at < first[point + 1]; at++) {
            auto [next, length] = roads[at];
            if (so_far + length < best[next]) heap.push({best[next] = so_far + length, next});
        }
    }
    return improved;
}

int main() {
    int n = read_number(), m = read_number(), k = read_number();
    vector<array<int, 3>> given(m);
    first.resize(n + 2);
    for (auto& [a, b, length] : given) {
        first[a = read_number()]++;
        first[b = read_number()]++;
        length = read_number();
    }
    partial_sum(first.begin(), first.end(), first.begin());
    roads.resize(2 * m);
    for (auto [a, b, length] : given) {
        roads[--first[a]] = {b, length};
        roads[--first[b]] = {a, length};
    }
    vector<int> followers(k);
    for (int& point : followers) point = read_number();
    best.assign(n + 1, INF);
    improve(followers);
    // The runner's search stops where a follower is level with her: she cannot get ahead again.
    auto is_safe = improve({1});
    int safe = 0;
    for (int point = 2; point <= n; point++)
        if (is_safe[point]) printf(safe++ ? " %d" : "%d", point);
    puts(safe ? "" : "0");
}
