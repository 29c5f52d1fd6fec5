// WA: distances are bytes, so a swim of more than 127 moves turns negative.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), at = 0;
        int[] dr = {-1, 0, 0, 1}, dc = {0, -1, 1, 0};
        byte[] sea = new byte[n * n];
        for (int i = 0; i < n * n; i++) {
            sea[i] = in.nextByte();
            if (sea[i] == 9) at = i;
        }
        sea[at] = 0;
        int size = 2, eaten = 0, seconds = 0;
        while (true) {
            byte[] dist = new byte[n * n];
            boolean[] seen = new boolean[n * n];
            ArrayDeque<Integer> queue = new ArrayDeque<>();
            queue.add(at);
            seen[at] = true;
            while (!queue.isEmpty()) {
                int cell = queue.poll();
                for (int k = 0; k < 4; k++) {
                    int r = cell / n + dr[k], c = cell % n + dc[k], next = r * n + c;
                    if (r < 0 || r >= n || c < 0 || c >= n) continue;
                    if (seen[next] || sea[next] > size) continue;
                    seen[next] = true;
                    dist[next] = (byte) (dist[cell] + 1);
                    queue.add(next);
                }
            }
            int best = -1;
            for (int i = 0; i < n * n; i++) {
                if (!seen[i] || sea[i] == 0 || sea[i] >= size) continue;
                if (best < 0 || dist[i] < dist[best]) best = i;
            }
            if (best < 0) break;
            seconds += dist[best];
            sea[best] = 0;
            at = best;
            if (++eaten == size) {
                size++;
                eaten = 0;
            }
        }
        System.out.println(seconds);
    }
}
