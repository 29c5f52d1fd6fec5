// expect: AC
import java.util.*;

public class Main {
    static long total = 0L;

    static class Inner {
        static List<Integer> seen = new ArrayList<>();
    }

    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        total += sum;
        Inner.seen.add(sum);
        System.out.println(total * Inner.seen.size());
    }
}
