// RE: the array of equally near fish holds 20, but a ring around the shark can hold more.
import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), at = 0, size = 2, eaten = 0, total = 0;
        int[] g = new int[n * n], dr = {-1, 0, 0, 1}, dc = {0, -1, 1, 0};
        for (int i = 0; i < n * n; i++) {
            g[i] = in.nextInt();
            if (g[i] == 9) at = i;
        }
        g[at] = 0;
        int[] nearest = new int[20], dist = new int[n * n];
        while (true) {
            Arrays.fill(dist, -1);
            ArrayDeque<Integer> q = new ArrayDeque<>();
            q.add(at);
            dist[at] = 0;
            int found = 0;
            while (!q.isEmpty()) {
                int u = q.poll();
                if (found > 0 && dist[u] > dist[nearest[0]]) break;
                if (g[u] > 0 && g[u] < size) nearest[found++] = u;
                for (int d = 0; d < 4; d++) {
                    int r = u / n + dr[d], c = u % n + dc[d], v = r * n + c;
                    if (r < 0 || r >= n || c < 0 || c >= n) continue;
                    if (dist[v] >= 0 || g[v] > size) continue;
                    dist[v] = dist[u] + 1;
                    q.add(v);
                }
            }
            if (found == 0) break;
            Arrays.sort(nearest, 0, found);
            at = nearest[0];
            total += dist[at];
            g[at] = 0;
            if (++eaten == size) {
                size++;
                eaten = 0;
            }
        }
        System.out.println(total);
    }
}
