package stresshost;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A rewritten class calls these for its arithmetic. run/overflow describes what they return. */
public final class Overflow {
    private static final String ARITHMETIC = System.getenv("STRESS_OVERFLOW");
    private static final BitSet REPORTED = new BitSet();

    public static int iadd(int a, int b, int line) { return fitted((long) a + b, a, '+', b, line); }
    public static int isub(int a, int b, int line) { return fitted((long) a - b, a, '-', b, line); }
    public static int imul(int a, int b, int line) { return fitted((long) a * b, a, '*', b, line); }
    public static int l2i(long a, int line) { return fitted(a, a, '=', 0, line); }
    public static int sum(IntStream all, int line) { return l2i(all.asLongStream().sum(), line); }
    public static int sum(int[] all, int line) { return sum(IntStream.of(all), line); }

    public static int sum(Iterable<Integer> all, int line) {
        long sum = 0;
        for (int each : all) sum += each;
        return l2i(sum, line);
    }

    /** Shifting bits out is usual. Shifting by the whole width or more is a mistake. */
    public static int ishl(int a, int b, int line) {
        return b < 32 || b > 63 || a == 0 ? a << b : (int) overflowed(a << b, 32, a, '<', b, line);
    }

    public static long ladd(long a, long b, int line) {
        long sum = a + b;
        return ((a ^ sum) & (b ^ sum)) < 0 ? overflowed(sum, 64, a, '+', b, line) : sum;
    }

    public static long lsub(long a, long b, int line) {
        long rest = a - b;
        return ((a ^ b) & (a ^ rest)) < 0 ? overflowed(rest, 64, a, '-', b, line) : rest;
    }

    public static long lmul(long a, long b, int line) {
        long low = a * b;
        return Math.multiplyHigh(a, b) == low >> 63 ? low : overflowed(low, 64, a, '*', b, line);
    }

    private static int fitted(long exact, long a, char operator, long b, int line) {
        return (int) (exact == (int) exact ? exact : overflowed(exact, 32, a, operator, b, line));
    }

    private static long overflowed(long wrapped, int width, long a, char operator, long b, int line) {
        if (ARITHMETIC == null) {
            report(width, a, operator, b, line);
            return wrapped;
        }
        BigInteger exact = exact(BigInteger.valueOf(a), operator, BigInteger.valueOf(b));
        BigInteger size = exact.abs(), limit = BigInteger.ONE.shiftLeft(width - 1);
        if (ARITHMETIC.equals("same-sign")) return exact.signum() * size.mod(limit).longValue();
        if (ARITHMETIC.equals("other-modulus")) {
            BigInteger modulus = limit.shiftLeft(1).subtract(limit.shiftRight(15).setBit(0));
            BigInteger half = modulus.shiftRight(1);
            return exact.add(half).mod(modulus).subtract(half).longValue();
        }
        // The bits of a positive double grow with it, and these differ by at most 2^58.
        long bits = Double.doubleToLongBits(size.doubleValue()) - Double.doubleToLongBits(limit.doubleValue());
        return exact.signum() * (limit.longValue() - 1 - (1L << (width - 11)) + (bits >> (69 - width)));
    }

    private static BigInteger exact(BigInteger a, char operator, BigInteger b) {
        switch (operator) {
            case '-': return a.subtract(b);
            case '*': return a.multiply(b);
            case '<': return a.shiftLeft(b.intValue());
            default: return a.add(b);
        }
    }

    /** In the form of UBSan's reports, once for each operator on a line. */
    private static synchronized void report(int width, long a, char operator, long b, int line) {
        if (REPORTED.get(line * 64 + operator)) return;
        REPORTED.set(line * 64 + operator);
        String rest = operator == '=' ? "" : (operator == '<' ? " <<" : " " + operator) + " " + b;
        System.err.println("\n:" + line + ":" + (int) operator + ": runtime error: signed integer overflow: "
                + a + rest + " cannot be represented in type '" + (width == 32 ? "int" : "long") + "'");
    }
}
