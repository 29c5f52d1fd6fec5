// WA: gives up after about R * C / 2 minutes, but a diagonal corridor can be longer.
#include <cstdio>
#include <queue>
using namespace std;

char g[1002][1002];
int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};

int main() {
    int R, C;
    scanf("%d %d", &R, &C);
    queue<pair<int, int>> q[2];
    for (int r = 0; r < R; r++) {
        scanf("%s", g[r]);
        for (int c = 0; c < C; c++) {
            if (g[r][c] == 'F') q[0].push({r, c});
            if (g[r][c] == 'J') q[1].push({r, c});
        }
    }
    // Every row of corridor needs a row of wall.
    int longest = R * C / 2 + R + C;
    for (int t = 1; t <= longest; t++)
        for (int who = 0; who < 2; who++)
            for (int left = q[who].size(); left--;) {
                auto [y, x] = q[who].front();
                q[who].pop();
                for (int d = 0; d < 4; d++) {
                    int r = y + dr[d], c = x + dc[d];
                    if (r < 0 || r >= R || c < 0 || c >= C) {
                        if (!who) continue;
                        printf("%d\n", t);
                        return 0;
                    }
                    if (g[r][c] != '.') continue;
                    g[r][c] = g[y][x];
                    q[who].push({r, c});
                }
            }
    puts("IMPOSSIBLE");
}
