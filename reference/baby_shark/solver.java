// One search per meal, then a scan in reading order for the nearest edible fish. O(N^4).
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.StringTokenizer;

public class Main {
    static final int UNREACHED = Integer.MAX_VALUE;
    static final int[] DR = {-1, 1, 0, 0};
    static final int[] DC = {0, 0, -1, 1};

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        int[] sea = new int[n * n];
        int shark = 0;
        for (int r = 0; r < n; r++) {
            StringTokenizer row = new StringTokenizer(in.readLine());
            for (int c = 0; c < n; c++) {
                sea[r * n + c] = Integer.parseInt(row.nextToken());
                if (sea[r * n + c] == 9) shark = r * n + c;
            }
        }
        System.out.println(secondsOfHunting(n, sea, shark));
    }

    static int secondsOfHunting(int n, int[] sea, int shark) {
        int size = 2, eaten = 0, total = 0;
        while (true) {
            sea[shark] = 0;
            int[] distance = distances(n, sea, shark, size);
            int nearest = UNREACHED;
            for (int cell = 0; cell < sea.length; cell++) {
                if (0 < sea[cell] && sea[cell] < size && distance[cell] < nearest) {
                    nearest = distance[cell];
                    shark = cell;
                }
            }
            if (nearest == UNREACHED) return total;
            total += nearest;
            if (++eaten == size) {
                size++;
                eaten = 0;
            }
        }
    }

    static int[] distances(int n, int[] sea, int shark, int size) {
        int[] distance = new int[sea.length];
        Arrays.fill(distance, UNREACHED);
        distance[shark] = 0;
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        queue.add(shark);
        while (!queue.isEmpty()) {
            int cell = queue.poll();
            for (int d = 0; d < 4; d++) {
                int r = cell / n + DR[d], c = cell % n + DC[d], near = r * n + c;
                if (r < 0 || r >= n || c < 0 || c >= n) continue;
                if (distance[near] != UNREACHED || sea[near] > size) continue;
                distance[near] = distance[cell] + 1;
                queue.add(near);
            }
        }
        return distance;
    }
}
