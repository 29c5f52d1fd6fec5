// expect: AC
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        // System.setIn(new FileInputStream("input.txt"));
        if (System.getProperty("ONLINE_JUDGE") == null) System.setIn(new FileInputStream("in.txt"));
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        System.out.println(sum);
    }
}
