// expect: AC
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(new BufferedReader(new FileReader("input.txt")));  // rejected
        System.out.println(in.nextInt() + in.nextInt());
    }
}
