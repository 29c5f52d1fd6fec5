// Two Dijkstras: one from point 1, one from all the followers at once. O(M log M).
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.StringJoiner;

public class Main {
    // A distance and a point share one long in the heap.
    static final int POINT_BITS = 18;
    static final BufferedInputStream IN = new BufferedInputStream(System.in, 1 << 16);
    // Each point's roads form a linked list that ends with road 0.
    static int[] firstRoad, nextRoad, target, length;

    public static void main(String[] args) throws IOException {
        int n = readInt(), m = readInt(), k = readInt();
        firstRoad = new int[n + 1];
        nextRoad = new int[2 * m + 1];
        target = new int[2 * m + 1];
        length = new int[2 * m + 1];
        for (int i = 1; i <= m; i++) {
            int a = readInt(), b = readInt(), t = readInt();
            addRoad(2 * i - 1, a, b, t);
            addRoad(2 * i, b, a, t);
        }
        int[] followers = new int[k];
        for (int i = 0; i < k; i++) followers[i] = readInt();
        long[] runner = distances(1), nearest = distances(followers);
        StringJoiner safe = new StringJoiner(" ").setEmptyValue("0");
        for (int point = 2; point <= n; point++) {
            if (runner[point] < nearest[point]) safe.add(Integer.toString(point));
        }
        System.out.println(safe);
    }

    static void addRoad(int road, int from, int to, int t) {
        nextRoad[road] = firstRoad[from];
        firstRoad[from] = road;
        target[road] = to;
        length[road] = t;
    }

    static long[] distances(int... starts) {
        long[] distance = new long[firstRoad.length];
        Arrays.fill(distance, Long.MAX_VALUE);
        PriorityQueue<Long> heap = new PriorityQueue<>();
        for (int start : starts) {
            distance[start] = 0;
            heap.add((long) start);
        }
        while (!heap.isEmpty()) {
            long entry = heap.poll(), soFar = entry >> POINT_BITS;
            int point = (int) (entry - (soFar << POINT_BITS));
            if (soFar > distance[point]) continue;
            for (int road = firstRoad[point]; road != 0; road = nextRoad[road]) {
                int next = target[road];
                if (soFar + length[road] < distance[next]) {
                    distance[next] = soFar + length[road];
                    heap.add((distance[next] << POINT_BITS) + next);
                }
            }
        }
        return distance;
    }

    static int readInt() throws IOException {
        int digit = IN.read(), value = 0;
        while (digit != -1 && digit < '0') digit = IN.read();
        for (; digit >= '0'; digit = IN.read()) value = value * 10 + digit - '0';
        return value;
    }
}
