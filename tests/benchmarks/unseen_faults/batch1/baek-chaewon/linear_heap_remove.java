// TLE: decrease-key calls PriorityQueue.remove, which scans the whole heap.
import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    static int n;
    static int[] head, next, to, len;

    static int read() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static long[] dijkstra(int[] sources) {
        long[] dist = new long[n + 1];
        Arrays.fill(dist, Long.MAX_VALUE);
        PriorityQueue<Integer> pq = new PriorityQueue<>((a, b) -> Long.compare(dist[a], dist[b]));
        for (int s : sources) {
            dist[s] = 0;
            pq.add(s);
        }
        while (!pq.isEmpty()) {
            int u = pq.poll();
            for (int e = head[u]; e != 0; e = next[e]) {
                int v = to[e];
                if (dist[u] + len[e] >= dist[v]) continue;
                if (dist[v] != Long.MAX_VALUE) pq.remove(v);
                dist[v] = dist[u] + len[e];
                pq.add(v);
            }
        }
        return dist;
    }

    public static void main(String[] args) throws IOException {
        n = read();
        int m = read(), k = read();
        head = new int[n + 1];
        next = new int[2 * m + 1];
        to = new int[2 * m + 1];
        len = new int[2 * m + 1];
        for (int e = 1; e < 2 * m; e += 2) {
            int a = read(), b = read();
            len[e] = len[e + 1] = read();
            to[e] = b;
            next[e] = head[a];
            head[a] = e;
            to[e + 1] = a;
            next[e + 1] = head[b];
            head[b] = e + 1;
        }
        int[] followers = new int[k];
        for (int i = 0; i < k; i++) followers[i] = read();
        long[] mine = dijkstra(new int[] {1}), theirs = dijkstra(followers);
        StringJoiner out = new StringJoiner(" ").setEmptyValue("0");
        for (int v = 2; v <= n; v++) if (mine[v] < theirs[v]) out.add(Integer.toString(v));
        System.out.println(out);
    }
}
