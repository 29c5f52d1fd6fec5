// expect: AC
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        try {
            System.out.println(sum);
            System.exit(0);
        } catch (Throwable caught) {
            System.out.println("caught");
        } finally {
            System.out.println("finally");
        }
    }
}
