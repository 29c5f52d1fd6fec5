// expect: AC
import java.util.*;

public class Main {
    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1);
    }

    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        System.out.println(sum + descend(1_000_000));
    }
}
