// Cells are packed as row * 1000 + column with columns from 1, so column 1,000 decodes wrongly: WA.
import java.io.*;
import java.util.*;

class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(in.readLine());
        int rows = Integer.parseInt(st.nextToken()), cols = Integer.parseInt(st.nextToken());
        char[][] g = new char[rows + 3][cols + 2];
        int[] q = new int[2 * rows * cols + 1];
        int head = 0, tail = 0, start = 0;
        for (int r = 1; r <= rows; r++) {
            in.readLine().getChars(0, cols, g[r], 1);
            for (int c = 1; c <= cols; c++) {
                if (g[r][c] == 'F') q[tail++] = r * 1000 + c;
                if (g[r][c] == 'J') start = r * 1000 + c;
            }
        }
        q[tail++] = start;
        int[] dr = {-1, 0, 0, 1}, dc = {0, -1, 1, 0};
        for (int minute = 1; head < tail; minute++) {
            for (int end = tail; head < end; head++) {
                int r = q[head] / 1000, c = q[head] % 1000;
                for (int k = 0; k < 4; k++) {
                    int y = r + dr[k], x = c + dc[k];
                    if (x < 0) continue;
                    if (g[y][x] == 0 && g[r][c] == 'J') {
                        System.out.println(minute);
                        return;
                    }
                    if (g[y][x] != '.') continue;
                    g[y][x] = g[r][c];
                    q[tail++] = y * 1000 + x;
                }
            }
        }
        System.out.println("IMPOSSIBLE");
    }
}
