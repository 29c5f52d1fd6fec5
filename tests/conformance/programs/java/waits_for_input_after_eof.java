// expect: TLE
public class Main {
    public static void main(String[] arguments) throws Exception {
        while (System.in.read() != '#') {}
    }
}
