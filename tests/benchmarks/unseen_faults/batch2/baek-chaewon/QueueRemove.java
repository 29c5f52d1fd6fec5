// Decrease-key calls PriorityQueue.remove, which scans the whole heap: TLE.
import java.io.*;
import java.util.*;

class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    static int[] head, next, to, length;

    static int read() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static int[] dijkstra(int[] sources) {
        int[] dist = new int[head.length];
        Arrays.fill(dist, Integer.MAX_VALUE);
        PriorityQueue<Integer> pq = new PriorityQueue<>((a, b) -> Integer.compare(dist[a], dist[b]));
        for (int s : sources) {
            dist[s] = 0;
            pq.add(s);
        }
        while (!pq.isEmpty()) {
            int u = pq.poll();
            for (int e = head[u]; e != 0; e = next[e]) {
                int v = to[e];
                if (dist[u] + length[e] >= dist[v]) continue;
                if (dist[v] != Integer.MAX_VALUE) pq.remove(v);
                dist[v] = dist[u] + length[e];
                pq.add(v);
            }
        }
        return dist;
    }

    public static void main(String[] args) throws IOException {
        int n = read(), m = read(), k = read();
        head = new int[n + 1];
        next = new int[2 * m + 2];
        to = new int[2 * m + 2];
        length = new int[2 * m + 2];
        for (int e = 2; e <= 2 * m; e += 2) {
            int a = read(), b = read();
            length[e] = length[e + 1] = read();
            to[e] = b;
            next[e] = head[a];
            head[a] = e;
            to[e + 1] = a;
            next[e + 1] = head[b];
            head[b] = e + 1;
        }
        int[] followers = new int[k];
        for (int i = 0; i < k; i++) followers[i] = read();
        int[] her = dijkstra(new int[] {1}), them = dijkstra(followers);
        StringBuilder out = new StringBuilder();
        for (int v = 2; v <= n; v++) if (her[v] < them[v]) out.append(v).append(' ');
        System.out.println(out.length() == 0 ? "0" : out.toString());
    }
}
