package stresshost;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.StringTokenizer;

/**
 * One run of a Java generator: its clock, its entropy and its draws. __init__.py describes the blobs.
 *
 * <p>CaseLoader sends the generator's calls to the public methods here, and to SeededRandom.
 */
public final class Draws {
    static final String MODE = System.getenv("STRESS_DRAWS");
    static Draws current;

    private static final long BILLION = 1_000_000_000L, MIXER = 1_000_003, SEED_SPAN = 1_000_000;
    /** The clock, as __init__.py describes it. Times are in nanoseconds. */
    private static final long TICK = 1009, EARLY_LOOKS = 4096, GRACE = 200_000_000;
    private static final long FRACTION_STEPS = 1L << 53, FRACTION_MARGIN = 1L << 21;
    private static final int SITE_DEPTH = 5;
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    final boolean records = "recorded".equals(MODE);
    final SplittableRandom entropy;
    SeededRandom shared;

    private final long seed, blobSize;
    private final Map<Long, Iterator<Long>> queues = new HashMap<>();
    private final Map<Long, Long> seeds = new HashMap<>();
    private final Set<Long> usedSeeds = new HashSet<>();
    private final List<long[]> draws = new ArrayList<>();
    private Set<Long> varying;
    private SplittableRandom filler; // Null without a plan.
    private long looks, started, elapsed, mostDraws;
    private boolean repeats;

    Draws(RandomAccessFile blob) throws IOException {
        byte[] bytes = new byte[(int) (blobSize = blob.length())];
        blob.seek(0);
        blob.readFully(bytes);
        StringTokenizer words = new StringTokenizer(new String(bytes, StandardCharsets.US_ASCII));
        entropy = new SplittableRandom(seed = read(words));
        if (!records) return;
        mostDraws = read(words);
        long fill = read(words), sites = read(words);
        if (fill >= 0) filler = new SplittableRandom(fill);
        if (sites >= 0) varying = new HashSet<>(read(words, sites));
        while (words.hasMoreTokens()) queues.put(read(words), read(words, read(words)).iterator());
    }

    public static long nanoTime() {
        // Neighbouring seeds get distant times: Random's first numbers follow its seed closely.
        long scattered = (current.seed & 0x7FFFFFFF) * 2654435761L;
        return (BILLION + scattered % (1 << 30)) * BILLION + scattered % (BILLION / 2 - 63) + current.look();
    }

    private long look() {
        if (looks == 0) started = System.nanoTime();
        elapsed += ++looks < EARLY_LOOKS ? TICK : 1;
        return elapsed = Math.max(elapsed, (System.nanoTime() - started - GRACE) / 2);
    }

    public static long currentTimeMillis() { return nanoTime() / 1_000_000; }
    public static double random() { return SeededRandom.current().nextDouble(); }
    public static void shuffle(List<?> list) { shuffle(list, SeededRandom.current()); }

    /** Each item chooses its place, so deleting a draw keeps the others in their order. */
    public static <T> void shuffle(List<T> list, Random source) {
        if (!(source instanceof SeededRandom && ((SeededRandom) source).makesDraws())) {
            Collections.shuffle(list, source);
            return;
        }
        List<Integer> order = new ArrayList<>();
        List<long[]> items = new ArrayList<>();
        long site = site();
        for (int item = 0; item < list.size(); item++) {
            order.add(item);
            items.add(current.choose(site, 0, Integer.MAX_VALUE, 0));
        }
        if (current.filler == null) Collections.shuffle(order, ((SeededRandom) source).real);
        else order.sort(Comparator.comparingLong(item -> items.get(item)[3]));
        List<T> before = new ArrayList<>(list);
        for (int place = 0; place < order.size(); place++) {
            list.set(place, before.get(order.get(place)));
            items.get(order.get(place))[2] = order.size() - 1;
            items.get(order.get(place))[3] = place;
        }
    }

    long choose(long low, long high, long drawn) { return choose(site(), low, high, drawn)[3]; }

    double chooseFraction(double drawn) {
        long steps = choose(0, FRACTION_STEPS - 1, (long) (drawn * FRACTION_STEPS));
        if (filler == null) return drawn;
        return (double) Math.min(Math.max(steps, FRACTION_MARGIN), FRACTION_STEPS - FRACTION_MARGIN) / FRACTION_STEPS;
    }

    /** Notes a source's seed, and says whether that source makes draws. */
    boolean seeded(long value) {
        long[] last = draws.isEmpty() ? null : draws.get(draws.size() - 1);
        if (last != null && last[3] == value && (double) last[2] - last[1] >= SEED_SPAN - 1) return true;
        long site = site();
        seeds.putIfAbsent(site, value);
        return varying == null || varying.contains(site);
    }

    /** Plans often give equal seeds, which a real run would not. */
    void firstUseOf(long sourceSeed) { repeats |= !usedSeeds.add(sourceSeed) && filler == null; }

    synchronized void writeNotes(RandomAccessFile blob) throws IOException {
        if (!records) return;
        StringBuilder text = new StringBuilder();
        write(text, repeats ? 1 : 0, seeds.size());
        for (Map.Entry<Long, Long> noted : seeds.entrySet()) write(text, noted.getKey(), noted.getValue());
        for (long[] draw : draws) write(text, draw);
        blob.seek(blobSize);
        blob.write(text.toString().getBytes(StandardCharsets.US_ASCII));
    }

    private synchronized long[] choose(long site, long low, long high, long drawn) {
        if (draws.size() >= mostDraws) throw new Error("too many draws");
        Iterator<Long> queue = queues.get(site);
        if (queue != null && queue.hasNext()) drawn = queue.next();
        else if (filler != null) drawn = filler.nextLong(low - 1, high) + 1;
        long[] draw = {site, low, high, Math.min(Math.max(drawn, low), high)};
        draws.add(draw);
        return draw;
    }

    private static long site() {
        return STACK.walk(frames -> {
            long name = 0;
            Iterator<StackWalker.StackFrame> calls = frames.iterator();
            for (int depth = 0; depth < SITE_DEPTH && calls.hasNext(); ) {
                StackWalker.StackFrame call = calls.next();
                if (!(call.getDeclaringClass().getClassLoader() instanceof CaseLoader)) continue;
                name = (name * BILLION + call.getClassName().hashCode()) * MIXER + call.getMethodName().hashCode();
                name = name * MIXER + call.getByteCodeIndex();
                depth++;
            }
            return name;
        });
    }

    private static long read(StringTokenizer words) {
        BigInteger number = new BigInteger(words.nextToken(), 16);
        return number.bitLength() < Long.SIZE ? number.longValue() : number.signum() * Long.MAX_VALUE;
    }

    private static List<Long> read(StringTokenizer words, long count) {
        List<Long> numbers = new ArrayList<>();
        while (numbers.size() < count) numbers.add(read(words));
        return numbers;
    }

    private static void write(StringBuilder text, long... numbers) {
        for (long number : numbers) text.append(Long.toString(number, 16)).append(' ');
    }
}
