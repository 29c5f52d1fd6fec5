// expect: AC
import java.util.*;

public class Main {
    static byte[] kept;

    public static void main(String[] arguments) throws Exception {
        for (int i = 0; i < 300; i++) kept = new byte[1 << 20];
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        System.out.println(sum);
    }
}
