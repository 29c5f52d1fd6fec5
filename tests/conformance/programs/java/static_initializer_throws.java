// expect: RE
public class Main {
    static int broken = Integer.parseInt("x");  // crashes here

    public static void main(String[] arguments) throws Exception {
        System.out.println(broken);
    }
}
