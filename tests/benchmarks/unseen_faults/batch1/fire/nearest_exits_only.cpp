// WA: races the fire only to the nearest exits, though a farther one may be safe.
#include <algorithm>
#include <cstdio>
#include <queue>
using namespace std;

const int INF = 1e9;
int R, C, runner[1000][1000], fire[1000][1000];
char g[1002][1002];
int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};

void bfs(char source, int dist[][1000]) {
    queue<pair<int, int>> q;
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            dist[r][c] = g[r][c] == source ? 0 : INF;
            if (g[r][c] == source) q.push({r, c});
        }
    while (!q.empty()) {
        auto [y, x] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int r = y + dr[d], c = x + dc[d];
            if (r < 0 || r >= R || c < 0 || c >= C) continue;
            if (g[r][c] == '#' || g[r][c] == 'F' || dist[r][c] != INF) continue;
            dist[r][c] = dist[y][x] + 1;
            q.push({r, c});
        }
    }
}

int main() {
    scanf("%d %d", &R, &C);
    for (int r = 0; r < R; r++) scanf("%s", g[r]);
    bfs('J', runner);
    bfs('F', fire);
    pair<int, int> best = {INF, 0};
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++)
            if (r == 0 || c == 0 || r == R - 1 || c == C - 1)
                best = min(best, {runner[r][c], -fire[r][c]});
    if (best.first < -best.second) printf("%d\n", best.first + 1);
    else puts("IMPOSSIBLE");
}
