// WA: the best exit starts at 100,000, so a longer escape counts as impossible.
#include <cstdio>
#include <queue>
using namespace std;

const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};
int R, C;
char grid[1005][1005];
bool burns[1005][1005];
int fireAt[1005][1005];
int steps[1005][1005];

bool isFloor(int r, int c) {
    return r >= 0 && r < R && c >= 0 && c < C && grid[r][c] != '#';
}

int main() {
    scanf("%d %d", &R, &C);
    queue<pair<int, int>> fire, run;
    for (int r = 0; r < R; r++) {
        scanf("%s", grid[r]);
        for (int c = 0; c < C; c++) {
            if (grid[r][c] == 'F') {
                burns[r][c] = true;
                fire.push({r, c});
            } else if (grid[r][c] == 'J') {
                steps[r][c] = 1;
                run.push({r, c});
            }
        }
    }
    while (!fire.empty()) {
        auto [r, c] = fire.front();
        fire.pop();
        for (int k = 0; k < 4; k++) {
            int y = r + DR[k], x = c + DC[k];
            if (!isFloor(y, x) || burns[y][x]) continue;
            burns[y][x] = true;
            fireAt[y][x] = fireAt[r][c] + 1;
            fire.push({y, x});
        }
    }
    const int INF = 100000;
    int best = INF;
    while (!run.empty()) {
        auto [r, c] = run.front();
        run.pop();
        bool border = r == 0 || c == 0 || r == R - 1 || c == C - 1;
        if (border && steps[r][c] < best) best = steps[r][c];
        for (int k = 0; k < 4; k++) {
            int y = r + DR[k], x = c + DC[k];
            if (!isFloor(y, x) || steps[y][x]) continue;
            if (burns[y][x] && fireAt[y][x] <= steps[r][c]) continue;
            steps[y][x] = steps[r][c] + 1;
            run.push({y, x});
        }
    }
    if (best == INF) puts("IMPOSSIBLE");
    else printf("%d\n", best);
}
