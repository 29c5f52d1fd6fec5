// Wrong: reads a neighbour before the bounds test, which is past the array when a side is 1000.
#include <cstdio>
#include <queue>
using namespace std;

const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int R, C;
char maze[1001][1001];

struct Visit {
    int r, c, minute;
    bool is_fire;
};

int main() {
    if (scanf("%d %d", &R, &C) != 2) return 1;
    queue<Visit> visits;
    Visit start{};
    for (int r = 1; r <= R; r++)
        for (int c = 1; c <= C; c++) {
            if (scanf(" %c", &maze[r][c]) != 1) return 1;
            if (maze[r][c] == 'F') visits.push({r, c, 0, true});
            if (maze[r][c] == 'J') start = {r, c, 0, false};
        }
    visits.push(start);
    for (; !visits.empty(); visits.pop()) {
        auto [r, c, minute, is_fire] = visits.front();
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            bool is_floor = maze[nr][nc] == '.';
            if (nr < 1 || nr > R || nc < 1 || nc > C) {
                if (is_fire) continue;
                printf("%d\n", minute + 1);
                return 0;
            }
            if (!is_floor) continue;
            maze[nr][nc] = is_fire ? 'F' : 'J';
            visits.push({nr, nc, minute + 1, is_fire});
        }
    }
    puts("IMPOSSIBLE");
}
