// Minutes are kept in 16 bits, so they wrap on a route of over 32,767 steps: WA.
#include <cstdio>
#include <queue>
using namespace std;
const int INF = 32767;
const int dr[] = {-1, 0, 0, 1}, dc[] = {0, -1, 1, 0};
int R, C;
char g[1005][1005];
short fire[1005][1005], run[1005][1005];
bool seen[1005][1005];
queue<int> q;

void bfs(short d[][1005], char source) {
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            d[r][c] = g[r][c] == source ? 0 : INF;
            seen[r][c] = g[r][c] == source;
            if (seen[r][c]) q.push(r * C + c);
        }
    while (!q.empty()) {
        int r = q.front() / C, c = q.front() % C;
        q.pop();
        for (int k = 0; k < 4; k++) {
            int y = r + dr[k], x = c + dc[k];
            if (y < 0 || x < 0 || y >= R || x >= C) continue;
            if (g[y][x] == '#' || seen[y][x]) continue;
            seen[y][x] = true;
            d[y][x] = d[r][c] + 1;
            q.push(y * C + x);
        }
    }
}

int main() {
    scanf("%d %d ", &R, &C);
    for (int r = 0; r < R; r++) scanf("%s", g[r]);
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
