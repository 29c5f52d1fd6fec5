// expect: TLE
public class Main {
    static volatile int turns;

    public static void main(String[] arguments) throws Exception {
        while (true) {
            try {
                while (turns >= 0) turns = 1;
            } catch (Throwable ignored) {
                turns = 0;
            }
        }
    }
}
