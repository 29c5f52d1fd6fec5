// WA: the nearest distance starts at 100, so a fish at least that far away is missed.
#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

const int DR[] = {-1, 0, 0, 1}, DC[] = {0, -1, 1, 0};
int n, sea[20][20], dist[20][20];

void search(int sr, int sc, int size) {
    memset(dist, -1, sizeof dist);
    queue<pair<int, int>> q;
    q.push({sr, sc});
    dist[sr][sc] = 0;
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int y = r + DR[k], x = c + DC[k];
            if (y < 0 || y >= n || x < 0 || x >= n) continue;
            if (dist[y][x] != -1 || sea[y][x] > size) continue;
            dist[y][x] = dist[r][c] + 1;
            q.push({y, x});
        }
    }
}

int main() {
    scanf("%d", &n);
    int sr = 0, sc = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            scanf("%d", &sea[r][c]);
            if (sea[r][c] == 9) sr = r, sc = c, sea[r][c] = 0;
        }
    int size = 2, eaten = 0, seconds = 0;
    while (true) {
        search(sr, sc, size);
        int best = 100, br = -1, bc = -1;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                if (sea[r][c] == 0 || sea[r][c] >= size || dist[r][c] < 0) continue;
                if (dist[r][c] < best) best = dist[r][c], br = r, bc = c;
            }
        if (br < 0) break;
        seconds += dist[br][bc];
        sea[br][bc] = 0;
        sr = br, sc = bc;
        if (++eaten == size) size++, eaten = 0;
    }
    printf("%d\n", seconds);
}
