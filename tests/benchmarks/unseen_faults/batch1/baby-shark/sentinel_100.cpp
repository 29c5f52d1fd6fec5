// WA: the best distance starts at 100, so a fish at the end of a long maze is ignored.
#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

int n, g[20][20], dist[20][20];
int dr[] = {-1, 0, 0, 1}, dc[] = {0, -1, 1, 0};

int main() {
    int sr = 0, sc = 0, size = 2, eaten = 0, total = 0;
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            scanf("%d", &g[r][c]);
            if (g[r][c] == 9) sr = r, sc = c, g[r][c] = 0;
        }
    while (true) {
        memset(dist, -1, sizeof dist);
        queue<pair<int, int>> q;
        q.push({sr, sc});
        dist[sr][sc] = 0;
        while (!q.empty()) {
            auto [y, x] = q.front();
            q.pop();
            for (int d = 0; d < 4; d++) {
                int r = y + dr[d], c = x + dc[d];
                if (r < 0 || r >= n || c < 0 || c >= n) continue;
                if (dist[r][c] >= 0 || g[r][c] > size) continue;
                dist[r][c] = dist[y][x] + 1;
                q.push({r, c});
            }
        }
        int best = 100;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (g[r][c] && g[r][c] < size && dist[r][c] > 0 && dist[r][c] < best)
                    best = dist[r][c], sr = r, sc = c;
        if (best == 100) break;
        total += best;
        g[sr][sc] = 0;
        if (++eaten == size) size++, eaten = 0;
    }
    printf("%d\n", total);
}
