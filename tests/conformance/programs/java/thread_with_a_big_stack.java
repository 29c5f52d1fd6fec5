// expect: AC
import java.util.*;

public class Main {
    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1);
    }

    public static void main(String[] arguments) throws Exception {
        new Thread(null, () -> {
            Scanner in = new Scanner(System.in);
            System.out.println(in.nextInt() + in.nextInt() + descend(200_000));
        }, "deep", 1 << 28).start();
    }
}
