// expect: AC
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        byte[] table = new byte[60 << 20];
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        System.out.println(sum + table[sum]);
    }
}
