// expect: MLE
public class Main {
    public static void main(String[] arguments) throws Exception {
        new Thread(() -> System.out.println(new long[1 << 28].length)).start();
    }
}
