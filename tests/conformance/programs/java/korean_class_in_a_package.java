// expect: AC
package 문제.week1;  // rejected

import java.util.*;

public class 백준_4179_불 {  // rejected
    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        int sum = in.nextInt() + in.nextInt();
        System.out.println(sum);
    }
}
