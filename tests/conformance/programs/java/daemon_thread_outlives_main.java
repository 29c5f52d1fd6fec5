// expect: AC
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        Thread daemon = new Thread(() -> {
            while (true) System.err.print("");
        });
        daemon.setDaemon(true);
        daemon.start();
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        System.out.println(sum);
    }
}
