// expect: RE
public class Main {
    public static void main(String[] arguments) throws Exception {
        int[] none = {};
        none[0] = 1;  // crashes here
    }
}
