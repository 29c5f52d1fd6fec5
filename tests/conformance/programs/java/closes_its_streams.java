// expect: AC
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        in.close();
        System.out.println(sum);
        System.out.close();
        System.out.println("lost");
    }
}
