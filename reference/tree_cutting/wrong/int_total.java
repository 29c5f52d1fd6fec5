// Wrong: adds up the wood in an int, which overflows.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer line = new StringTokenizer(in.readLine());
        int[] heights = new int[Integer.parseInt(line.nextToken())];
        int wanted = Integer.parseInt(line.nextToken());
        line = new StringTokenizer(in.readLine());
        int low = 0, high = 0;
        for (int i = 0; i < heights.length; i++) {
            heights[i] = Integer.parseInt(line.nextToken());
            high = Math.max(high, heights[i]);
        }
        while (low < high) {
            int middle = (low + high + 1) / 2, wood = 0;
            for (int height : heights) wood += Math.max(height - middle, 0);
            if (wood >= wanted) low = middle;
            else high = middle - 1;
        }
        System.out.println(low);
    }
}
