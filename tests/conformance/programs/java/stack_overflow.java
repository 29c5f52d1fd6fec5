// expect: RE
public class Main {
    static int descend(int depth) {
        return descend(depth + 1) + 1;  // crashes here
    }

    public static void main(String[] arguments) {
        descend(0);
    }
}
