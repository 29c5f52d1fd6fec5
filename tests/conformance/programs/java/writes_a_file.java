// expect: AC
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        if (!new File("note").createNewFile()) return;
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        System.out.println(sum);
    }
}
