// fgets has no room for the newline of a 1,000-character row, so later rows shift: WA.
#include <cstdio>
#include <queue>
using namespace std;
const int INF = 1e9;
const int dr[] = {-1, 0, 0, 1}, dc[] = {0, -1, 1, 0};
int R, C;
char g[1005][1005];
int fire[1005][1005], run[1005][1005];
queue<int> q;

void bfs(int d[][1005], char source) {
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            d[r][c] = g[r][c] == source ? 0 : INF;
            if (g[r][c] == source) q.push(r * C + c);
        }
    while (!q.empty()) {
        int r = q.front() / C, c = q.front() % C;
        q.pop();
        for (int k = 0; k < 4; k++) {
            int y = r + dr[k], x = c + dc[k];
            if (y < 0 || x < 0 || y >= R || x >= C) continue;
            if (g[y][x] == '#' || d[y][x] != INF) continue;
            d[y][x] = d[r][c] + 1;
            q.push(y * C + x);
        }
    }
}

int main() {
    scanf("%d %d ", &R, &C);
    for (int r = 0; r < R; r++) fgets(g[r], 1001, stdin);
    bfs(fire, 'F');
    bfs(run, 'J');
    int best = INF;
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            if (r > 0 && c > 0 && r < R - 1 && c < C - 1) continue;
            if (run[r][c] < fire[r][c] && run[r][c] < best) best = run[r][c];
        }
    if (best == INF) puts("IMPOSSIBLE");
    else printf("%d\n", best + 1);
}
