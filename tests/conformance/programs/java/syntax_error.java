// expect: CE
public class Main {
    public static void main(String[] arguments) throws Exception {
        int sum = "three";  // fails here
    }
}
