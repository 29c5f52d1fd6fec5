// expect: AC, goes cold
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        new ProcessBuilder("sleep", "30").start();
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        System.out.println(sum);
    }
}
