// WA: the ring queue is sized for one wavefront, and many fires overwrite waiting cells.
#include <cstdio>

const int Q = 1 << 14;
struct Node { int r, c, t; } q[Q];
int head, tail;
char g[1002][1002];
int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};

void push(int r, int c, int t) {
    q[tail] = {r, c, t};
    tail = (tail + 1) % Q;
}

int main() {
    int R, C, sr = 0, sc = 0;
    scanf("%d %d", &R, &C);
    for (int r = 0; r < R; r++) {
        scanf("%s", g[r]);
        for (int c = 0; c < C; c++) {
            if (g[r][c] == 'F') push(r, c, 0);
            if (g[r][c] == 'J') sr = r, sc = c;
        }
    }
    push(sr, sc, 0);
    while (head != tail) {
        Node u = q[head];
        head = (head + 1) % Q;
        for (int d = 0; d < 4; d++) {
            int r = u.r + dr[d], c = u.c + dc[d];
            if (r < 0 || r >= R || c < 0 || c >= C) {
                if (g[u.r][u.c] == 'F') continue;
                printf("%d\n", u.t + 1);
                return 0;
            }
            if (g[r][c] != '.') continue;
            g[r][c] = g[u.r][u.c];
            push(r, c, u.t + 1);
        }
    }
    puts("IMPOSSIBLE");
}
