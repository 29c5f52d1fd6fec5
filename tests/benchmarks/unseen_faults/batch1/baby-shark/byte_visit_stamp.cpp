// WA: the visit stamp is one byte, so at the 256th search untouched cells look visited.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int n, g[20][20], sr, sc, shark = 2;
unsigned char seen[20][20], stamp;
int dr[] = {-1, 0, 0, 1}, dc[] = {0, -1, 1, 0};

int hunt() {
    seen[sr][sc] = ++stamp;
    vector<pair<int, int>> level = {{sr, sc}};
    for (int t = 1; !level.empty(); t++) {
        vector<pair<int, int>> next;
        pair<int, int> best = {n, n};
        for (auto [y, x] : level)
            for (int d = 0; d < 4; d++) {
                int r = y + dr[d], c = x + dc[d];
                if (r < 0 || r >= n || c < 0 || c >= n) continue;
                if (seen[r][c] == stamp || g[r][c] > shark) continue;
                seen[r][c] = stamp;
                next.push_back({r, c});
                if (g[r][c] && g[r][c] < shark) best = min(best, {r, c});
            }
        if (best.first < n) {
            sr = best.first, sc = best.second;
            return t;
        }
        level.swap(next);
    }
    return 0;
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            scanf("%d", &g[r][c]);
            if (g[r][c] == 9) sr = r, sc = c, g[r][c] = 0;
        }
    int total = 0, eaten = 0;
    while (int t = hunt()) {
        total += t;
        g[sr][sc] = 0;
        if (++eaten == shark) shark++, eaten = 0;
    }
    printf("%d\n", total);
}
