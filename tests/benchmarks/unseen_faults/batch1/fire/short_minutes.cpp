// WA: minutes are kept in 16 bits, which wrap on an escape longer than 65,535 moves.
#include <cstdio>
#include <queue>
using namespace std;

struct Node { short r, c; unsigned short t; bool fire; };
char g[1002][1002];
int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};

int main() {
    int R, C;
    scanf("%d %d", &R, &C);
    queue<Node> q;
    Node start{};
    for (short r = 0; r < R; r++) {
        scanf("%s", g[r]);
        for (short c = 0; c < C; c++) {
            if (g[r][c] == 'F') q.push({r, c, 0, true});
            if (g[r][c] == 'J') start = {r, c, 0, false};
        }
    }
    q.push(start);
    while (!q.empty()) {
        Node u = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            Node v = u;
            v.r += dr[d], v.c += dc[d], v.t++;
            if (v.r < 0 || v.r >= R || v.c < 0 || v.c >= C) {
                if (u.fire) continue;
                printf("%d\n", v.t);
                return 0;
            }
            if (g[v.r][v.c] != '.') continue;
            g[v.r][v.c] = u.fire ? 'F' : 'J';
            q.push(v);
        }
    }
    puts("IMPOSSIBLE");
}
