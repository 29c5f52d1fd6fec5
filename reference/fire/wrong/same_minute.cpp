// Wrong: the runner may enter a cell in the minute that fire does.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int NEVER = 1e9;
const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int R, C;
vector<string> maze;

// The minute at which each cell is reached from the cells that hold `symbol`.
vector<vector<int>> arrivals(char symbol) {
    vector<vector<int>> minute(R, vector<int>(C, NEVER));
    queue<pair<int, int>> cells;
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++)
            if (maze[r][c] == symbol) {
                minute[r][c] = 0;
                cells.push({r, c});
            }
    for (; !cells.empty(); cells.pop()) {
        auto [r, c] = cells.front();
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= R || nc < 0 || nc >= C) continue;
            if (maze[nr][nc] == '#' || minute[nr][nc] != NEVER) continue;
            minute[nr][nc] = minute[r][c] + 1;
            cells.push({nr, nc});
        }
    }
    return minute;
}

int main() {
    ios::sync_with_stdio(false);
    cin >> R >> C;
    maze.resize(R);
    for (string& row : maze) cin >> row;
    auto fire = arrivals('F'), runner = arrivals('J');
    // Fire that catches the runner on the way is at the exit in time too, so test only exits.
    int best = NEVER;
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            bool on_border = r == 0 || r == R - 1 || c == 0 || c == C - 1;
            if (on_border && runner[r][c] <= fire[r][c]) best = min(best, runner[r][c]);
        }
    if (best == NEVER) cout << "IMPOSSIBLE\n";
    else cout << best + 1 << "\n";
}
