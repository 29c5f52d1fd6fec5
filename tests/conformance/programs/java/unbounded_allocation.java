// expect: MLE
import java.util.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        List<int[]> kept = new ArrayList<>();
        while (true) kept.add(new int[1 << 18]);
    }
}
