// Boxed distances are compared with !=, so ties beyond 127 moves skip the row and column rule: WA.
import java.util.*;

class Main {
    static class Cell implements Comparable<Cell> {
        int r, c;
        Integer d;

        Cell(int r, int c, int d) {
            this.r = r;
            this.c = c;
            this.d = d;
        }

        public int compareTo(Cell o) {
            if (d != o.d) return d - o.d;
            return r != o.r ? r - o.r : c - o.c;
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), size = 2, eaten = 0, total = 0;
        int[][] a = new int[n][n];
        int[] dr = {-1, 0, 0, 1}, dc = {0, -1, 1, 0};
        Cell at = null;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                a[r][c] = in.nextInt();
                if (a[r][c] == 9) at = new Cell(r, c, 0);
            }
        while (true) {
            a[at.r][at.c] = 0;
            boolean[][] seen = new boolean[n][n];
            seen[at.r][at.c] = true;
            ArrayDeque<Cell> q = new ArrayDeque<>();
            List<Cell> food = new ArrayList<>();
            q.add(new Cell(at.r, at.c, 0));
            while (!q.isEmpty()) {
                Cell u = q.poll();
                if (a[u.r][u.c] > 0 && a[u.r][u.c] < size) food.add(u);
                for (int k = 0; k < 4; k++) {
                    int y = u.r + dr[k], x = u.c + dc[k];
                    if (y < 0 || x < 0 || y >= n || x >= n || seen[y][x] || a[y][x] > size) continue;
                    seen[y][x] = true;
                    q.add(new Cell(y, x, u.d + 1));
                }
            }
            if (food.isEmpty()) break;
            at = Collections.min(food);
            total += at.d;
            if (++eaten == size) {
                size++;
                eaten = 0;
            }
        }
        System.out.println(total);
    }
}
