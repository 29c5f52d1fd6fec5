// RE: both searches append to one queue that has room for each cell only once.
import java.io.*;
import java.util.*;

class Main {
    static final int[] DR = {-1, 1, 0, 0}, DC = {0, 0, -1, 1};
    static final int INF = Integer.MAX_VALUE;
    static int rows, cols, head, tail;
    static char[][] grid;
    static int[] queue = new int[1000 * 1000 + 5];

    static int[] search(char source) {
        int[] time = new int[rows * cols];
        Arrays.fill(time, INF);
        for (int cell = 0; cell < rows * cols; cell++) {
            if (grid[cell / cols][cell % cols] == source) {
                time[cell] = 0;
                queue[tail++] = cell;
            }
        }
        while (head < tail) {
            int cell = queue[head++];
            for (int k = 0; k < 4; k++) {
                int r = cell / cols + DR[k], c = cell % cols + DC[k];
                if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
                if (grid[r][c] == '#' || time[r * cols + c] != INF) continue;
                time[r * cols + c] = time[cell] + 1;
                queue[tail++] = r * cols + c;
            }
        }
        return time;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer first = new StringTokenizer(in.readLine());
        rows = Integer.parseInt(first.nextToken());
        cols = Integer.parseInt(first.nextToken());
        grid = new char[rows][];
        for (int r = 0; r < rows; r++) grid[r] = in.readLine().toCharArray();
        int[] fire = search('F'), runner = search('J');
        int best = INF;
        for (int cell = 0; cell < rows * cols; cell++) {
            int r = cell / cols, c = cell % cols;
            boolean border = r == 0 || c == 0 || r == rows - 1 || c == cols - 1;
            if (border && runner[cell] < fire[cell]) best = Math.min(best, runner[cell] + 1);
        }
        System.out.println(best == INF ? "IMPOSSIBLE" : String.valueOf(best));
    }
}
