// TLE: decrease-key calls PriorityQueue.remove, which scans the whole heap.
import java.io.*;
import java.util.*;

class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    static int[] head, next, to, length;

    static int read() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static long[] dijkstra(int[] sources) {
        long[] dist = new long[head.length];
        Arrays.fill(dist, Long.MAX_VALUE);
        PriorityQueue<Integer> heap = new PriorityQueue<>((a, b) -> Long.compare(dist[a], dist[b]));
        for (int s : sources) {
            dist[s] = 0;
            heap.add(s);
        }
        while (!heap.isEmpty()) {
            int u = heap.poll();
            for (int e = head[u]; e != 0; e = next[e]) {
                int v = to[e];
                if (dist[u] + length[e] >= dist[v]) continue;
                if (dist[v] != Long.MAX_VALUE) heap.remove(v);
                dist[v] = dist[u] + length[e];
                heap.add(v);
            }
        }
        return dist;
    }

    public static void main(String[] args) throws IOException {
        int n = read(), m = read(), k = read();
        head = new int[n + 1];
        next = new int[2 * m + 1];
        to = new int[2 * m + 1];
        length = new int[2 * m + 1];
        for (int e = 1; e < 2 * m; e += 2) {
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
        long[] mine = dijkstra(new int[] {1}), theirs = dijkstra(followers);
        StringJoiner safe = new StringJoiner(" ").setEmptyValue("0");
        for (int v = 2; v <= n; v++) if (mine[v] < theirs[v]) safe.add(String.valueOf(v));
        System.out.println(safe);
    }
}
