// expect: TLE
public class Main {
    public static void main(String[] arguments) throws Exception {
        Thread.sleep(30_000);
    }
}
