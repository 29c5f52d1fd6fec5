// expect: AC
import java.util.*;

class Helper {
    String decoy = "public class Decoy { void main(String[] a) {} }";
}

class Solution {  // rejected
    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        System.out.println(sum);
    }
}
