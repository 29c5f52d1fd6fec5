// expect: AC
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        try (Scanner in = new Scanner(new FileInputStream(FileDescriptor.in));
                PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out))) {
            out.println(in.nextInt() + in.nextInt());
        }
    }
}
