// WA: in the flattened grid, fire spreads from the end of a row to the start of the next.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int R, C;
    cin >> R >> C;
    string g, row;
    while (cin >> row) g += row;
    vector<int> q, t(R * C);
    for (int i = 0; i < R * C; i++)
        if (g[i] == 'F') q.push_back(i);
    q.push_back(g.find('J'));
    for (size_t h = 0; h < q.size(); h++) {
        int u = q[h], r = u / C, c = u % C;
        if (g[u] == 'J' && (r == 0 || c == 0 || r == R - 1 || c == C - 1)) {
            cout << t[u] + 1 << '\n';
            return 0;
        }
        for (int v : {u - C, u + C, u - 1, u + 1}) {
            if (v < 0 || v >= R * C || g[v] != '.') continue;
            g[v] = g[u];
            t[v] = t[u] + 1;
            q.push_back(v);
        }
    }
    cout << "IMPOSSIBLE\n";
}
