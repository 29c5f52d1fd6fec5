// expect: OLE
public class Main {
    public static void main(String[] arguments) throws Exception {
        String line = "1".repeat(100_000);
        while (true) System.out.println(line);
    }
}
