// expect: OLE
public class Main {
    public static void main(String[] arguments) throws Exception {
        byte[] block = new byte[1 << 16];
        while (true) System.err.write(block);
    }
}
