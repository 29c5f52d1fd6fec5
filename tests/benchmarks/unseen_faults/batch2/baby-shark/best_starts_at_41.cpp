// The best distance starts at 41, which bounds an open sea but not a detour: WA.
#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;
const int dr[] = {-1, 0, 0, 1}, dc[] = {0, -1, 1, 0};
int n, a[20][20];
int d[20][20];

int main() {
    int sr = 0, sc = 0, size = 2, eaten = 0, total = 0;
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            scanf("%d", &a[r][c]);
            if (a[r][c] == 9) sr = r, sc = c, a[r][c] = 0;
        }
    while (true) {
        memset(d, -1, sizeof d);
        queue<int> q;
        q.push(sr * n + sc);
        d[sr][sc] = 0;
        while (!q.empty()) {
            int r = q.front() / n, c = q.front() % n;
            q.pop();
            for (int k = 0; k < 4; k++) {
                int y = r + dr[k], x = c + dc[k];
                if (y < 0 || x < 0 || y >= n || x >= n) continue;
                if (d[y][x] != -1 || a[y][x] > size) continue;
                d[y][x] = d[r][c] + 1;
                q.push(y * n + x);
            }
        }
        int best = 41;
        sr = -1;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (a[r][c] && a[r][c] < size && d[r][c] > 0 && d[r][c] < best)
                    best = d[r][c], sr = r, sc = c;
        if (sr < 0) break;
        total += best;
        a[sr][sc] = 0;
        if (++eaten == size) size++, eaten = 0;
    }
    printf("%d\n", total);
}
