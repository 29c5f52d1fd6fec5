// expect: RE
public class Main {
    static int descend(int depth) {
        return descend(depth + 1) + 1;
    }

    public static void main(String[] arguments) throws Exception {
        Thread thread = new Thread(null, () -> descend(0), "small", 1 << 20);
        thread.setUncaughtExceptionHandler((dead, error) -> System.exit(1));
        thread.start();
    }
}
