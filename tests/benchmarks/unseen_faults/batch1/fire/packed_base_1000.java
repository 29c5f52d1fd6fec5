// WA: packs 1-based cells as r * 1000 + c, so column 1000 unpacks as column 0 of the next row.
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(in.readLine());
        int R = Integer.parseInt(st.nextToken()), C = Integer.parseInt(st.nextToken());
        char[][] g = new char[R + 3][C + 2];
        int[][] t = new int[R + 3][C + 2];
        int[] q = new int[R * C + 1], dr = {1, -1, 0, 0}, dc = {0, 0, 1, -1};
        int head = 0, tail = 0, start = 0;
        for (int r = 1; r <= R; r++) {
            String row = in.readLine();
            for (int c = 1; c <= C; c++) {
                g[r][c] = row.charAt(c - 1);
                if (g[r][c] == 'F') q[tail++] = r * 1000 + c;
                if (g[r][c] == 'J') start = r * 1000 + c;
            }
        }
        q[tail++] = start;
        while (head < tail) {
            int y = q[head] / 1000, x = q[head++] % 1000;
            for (int d = 0; d < 4; d++) {
                int r = y + dr[d], c = x + dc[d];
                if (r < 1 || r > R || c < 1 || c > C) {
                    if (g[y][x] != 'J') continue;
                    System.out.println(t[y][x] + 1);
                    return;
                }
                if (g[r][c] != '.') continue;
                g[r][c] = g[y][x];
                t[r][c] = t[y][x] + 1;
                q[tail++] = r * 1000 + c;
            }
        }
        System.out.println("IMPOSSIBLE");
    }
}
