// One search per meal, in order of distance, row and column. O(N^4 log N).
#include <iostream>
#include <optional>
#include <set>
#include <tuple>
using namespace std;

using Visit = tuple<int, int, int>;  // seconds, row, column
const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int n, sea[20][20];

optional<Visit> next_meal(int row, int column, int size) {
    bool seen[20][20] = {};
    seen[row][column] = true;
    set<Visit> visits{{0, row, column}};
    while (!visits.empty()) {
        auto [seconds, r, c] = visits.extract(visits.begin()).value();
        if (0 < sea[r][c] && sea[r][c] < size) return Visit{seconds, r, c};
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= n) continue;
            if (seen[nr][nc] || sea[nr][nc] > size) continue;
            seen[nr][nc] = true;
            visits.insert({seconds + 1, nr, nc});
        }
    }
    return nullopt;
}

int main() {
    cin >> n;
    int row = 0, column = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            cin >> sea[r][c];
            if (sea[r][c] == 9) row = r, column = c;
        }
    sea[row][column] = 0;
    int size = 2, eaten = 0, total = 0;
    while (auto meal = next_meal(row, column, size)) {
        int seconds;
        tie(seconds, row, column) = *meal;
        total += seconds;
        sea[row][column] = 0;
        if (++eaten == size) size++, eaten = 0;
    }
    cout << total << "\n";
}
