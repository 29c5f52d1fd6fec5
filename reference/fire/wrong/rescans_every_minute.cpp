// Wrong: scans the whole maze every minute, and a winding maze lasts 500,000 minutes.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int R, C;
vector<string> maze;
int taken_at[1000][1000];

// Spread `symbol` from the cells that it took in the minute before. Say whether it moved.
bool spread(char symbol, int minute, bool& is_out) {
    bool moved = false;
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            if (maze[r][c] != symbol || taken_at[r][c] != minute - 1) continue;
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (nr < 0 || nr >= R || nc < 0 || nc >= C) {
                    is_out = true;
                } else if (maze[nr][nc] == '.') {
                    maze[nr][nc] = symbol;
                    taken_at[nr][nc] = minute;
                    moved = true;
                }
            }
        }
    return moved;
}

int main() {
    ios::sync_with_stdio(false);
    cin >> R >> C;
    maze.resize(R);
    for (string& row : maze) cin >> row;
    for (int minute = 1;; minute++) {
        bool fire_is_out = false, runner_is_out = false;
        spread('F', minute, fire_is_out);
        bool moved = spread('J', minute, runner_is_out);
        if (runner_is_out || !moved) {
            cout << (runner_is_out ? to_string(minute) : "IMPOSSIBLE") << "\n";
            return 0;
        }
    }
}
