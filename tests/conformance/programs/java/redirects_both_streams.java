// expect: AC
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        try {
            System.setIn(new FileInputStream("src/input.txt"));  // rejected
            System.setOut(new PrintStream(new File("result.txt")));  // rejected
            Scanner in = new Scanner(System.in);
            System.out.println(in.nextInt() + in.nextInt());
        } catch (FileNotFoundException error) {
            error.printStackTrace();
        }
    }
}
