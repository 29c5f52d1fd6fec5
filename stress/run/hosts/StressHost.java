package stresshost;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The warm server for Java; protocol.py describes what it reads and writes.
 *
 * <p>Each case gets a new class loader, a new thread and newly opened standard streams, so it may
 * close them. A case that leaves a thread or a file behind is dirty, and costs this JVM.
 */
public final class StressHost {
    /** What a solution gets for FileDescriptor.in, out and err. */
    public static FileDescriptor in, out, err;

    private static final int FLOOD_KEPT = 1 << 16, STDERR_KEPT = 1 << 18, RESULTS_BYTES = 1 << 26;
    private static final int CANCEL_AT = 16, STATUS_BYTES = 24, KILLED = -9;
    private static final int POLL_MILLIS = 5, DYING_MILLIS = 100;
    private static final boolean ANY_MAIN = Runtime.version().feature() >= 25;
    private static final boolean ANSWERS_IN_A_FILE = System.getenv("STRESS_OUTPUT") != null;
    private static final String STDIN = path("stdin", "0"), STDOUT = path("stdout", "1"), STDERR = path("stderr", "2");
    private static final long PID = ProcessHandle.current().pid();
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (current.code.get() == null) super.uncaughtException(thread, error);
        }
    };

    private static RandomAccessFile jobs, results, blob, stdin, stdout, stderr;
    private static Path classes;
    private static String mainClass;
    private static List<String> commonArguments;
    private static String[] caseArguments;
    private static long blobSize;
    private static volatile Case current;

    public static void main(String[] arguments) throws Exception {
        classes = Path.of(arguments[0]);
        mainClass = arguments[1];
        commonArguments = Arrays.asList(arguments).subList(2, arguments.length);
        String numbers = System.getenv("STRESS_CHANNELS");
        String[] channels = numbers == null ? new String[5] : numbers.split(" ");
        FileInputStream go = numbers == null
                ? new FileInputStream(FileDescriptor.in) : new FileInputStream(path("go", channels[0]));
        FileOutputStream done = numbers == null
                ? new FileOutputStream(FileDescriptor.out) : new FileOutputStream(path("done", channels[1]));
        jobs = new RandomAccessFile(path("jobs", channels[2]), "rw");
        results = new RandomAccessFile(path("results", channels[3]), "rw");
        blob = new RandomAccessFile(path("blob", channels[4]), "rw");
        System.setProperty("stress.blob", path("blob", channels[4]));
        // Holding a pipe open for writing would keep its end from the solution.
        if (new File(STDIN).isFile()) {
            stdin = new RandomAccessFile(STDIN, "rw");
            stdout = new RandomAccessFile(STDOUT, "rw");
        }
        stderr = new RandomAccessFile(STDERR, "rw");
        // A main method of any other shape ends the host here, and the solution runs cold.
        findMain(mainClass, new CaseLoader(classes, true));
        try {
            done.write('!');
            while (go.read() >= 0) {
                runBatch();
                done.write('!');
            }
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** What a solution gets for System.exit. Nothing that it prints afterwards is kept. */
    public static void exit(int code) {
        current.end(code & 0xFF);
        throw new Error("System.exit");
    }

    /** What a solution gets for IO.readln, whose own reader would keep the first case's input. */
    public static String readln() throws IOException {
        if (current.lines == null) current.lines = new BufferedReader(new InputStreamReader(System.in));
        return current.lines.readLine();
    }

    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        return readln();
    }

    private static void runBatch() throws IOException, InterruptedException {
        jobs.seek(0);
        long[] batch = readNumbers(jobs, 5);
        long count = batch[0], outputLimit = batch[3], resultsAt = STATUS_BYTES;
        boolean stopAtFailure = batch[1] != 0;
        for (long index = 0; index < count && resultsAt <= RESULTS_BYTES; index++) {
            loadJob();
            results.seek(0);
            writeNumbers(index, PID);
            if (Draws.MODE != null) Draws.current = new Draws(blob);
            current = new Case();
            long heapBefore = heapKilobytes();
            long micros = runCase(index);
            long kilobytes = Math.max(0, heapKilobytes() - heapBefore);
            String[] files = new File("").getAbsoluteFile().list();
            boolean dirty = !threadsEnd() || files == null || files.length > 0;
            if (Draws.MODE != null) Draws.current.writeNotes(blob);
            results.seek(resultsAt);
            post(current.code.get(), micros, kilobytes, outputLimit, dirty);
            resultsAt = results.getFilePointer();
            if (dirty || (stopAtFailure && current.code.get() != 0)) return;
        }
    }

    private static void loadJob() throws IOException {
        long[] sizes = readNumbers(jobs, 3);
        if (stdin != null) stdin.setLength(0);
        copy(jobs, stdin, sizes[0]);
        byte[] words = new byte[(int) sizes[1]];
        jobs.readFully(words);
        List<String> all = new ArrayList<>(commonArguments);
        all.addAll(Arrays.asList(new String(words, StandardCharsets.UTF_8).split("\0", -1)));
        caseArguments = all.subList(0, all.size() - 1).toArray(new String[0]);
        if (blobSize > 0) blob.setLength(0);
        blobSize = sizes[2];
        copy(jobs, blob, blobSize);
        if (stdout != null) stdout.setLength(0);
        stderr.setLength(0);
    }

    /** Waits as a JVM would, for every thread but daemons. Returns the microseconds taken. */
    private static long runCase(long index) throws IOException, InterruptedException {
        long started = System.nanoTime(), cpuBefore = -1;
        Thread waited = new Thread(THREADS, current, "main");
        waited.setContextClassLoader(current.loader);
        waited.start();
        while (waited != null && current.code.get() == null) {
            waited.join(POLL_MILLIS);
            if (!waited.isAlive()) {
                waited = liveThread(false);
                continue;
            }
            if (cpuBefore < 0) cpuBefore = cpuNanos();
            results.seek(CANCEL_AT);
            if (readNumbers(results, 1)[0] == index) current.end(KILLED);
        }
        current.end(current.crashed ? 1 : 0);
        // Reading the processor time costs more than a small case, which is timed by the clock.
        long nanos = System.nanoTime() - started;
        long most = POLL_MILLIS * 1_000_000L + (cpuBefore < 0 ? 0 : cpuNanos() - cpuBefore);
        return Math.min(nanos, most) / 1000;
    }

    private static long heapKilobytes() {
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1024;
    }

    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    /** Stopping a thread spares a restart, where the JVM still allows it: before Java 20. */
    private static boolean threadsEnd() throws InterruptedException {
        for (Thread thread = liveThread(true); thread != null; thread = liveThread(true)) {
            thread.join(POLL_MILLIS);
            // A daemon may belong to one of the JVM's own pools, which must not be broken.
            if (thread.isAlive() && thread.isDaemon()) return false;
            try {
                if (thread.isAlive()) Thread.class.getMethod("stop").invoke(thread);
            } catch (ReflectiveOperationException unsupported) {
                return false;
            }
            thread.join(DYING_MILLIS);
            if (thread.isAlive()) return false;
        }
        return true;
    }

    private static Thread liveThread(boolean daemonsToo) {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        for (int at = THREADS.enumerate(threads) - 1; at >= 0; at--) {
            if (daemonsToo || !threads[at].isDaemon()) return threads[at];
        }
        return null;
    }

    private static void post(int code, long micros, long kilobytes, long outputLimit, boolean dirty)
            throws IOException {
        long outSize = stdout == null ? 0 : stdout.length(), errSize = stderr.length();
        long outKept = outSize > outputLimit ? Math.min(outSize, FLOOD_KEPT) : outSize;
        long errKept = Math.min(errSize, STDERR_KEPT);
        long added = blobSize == 0 ? 0 : Math.max(0, blob.length() - blobSize);
        writeNumbers(code, micros, kilobytes, outSize, errSize, outKept, errKept, added, dirty ? 1 : 0);
        copyToResults(stdout, 0, outKept);
        copyToResults(stderr, errSize - errKept, errKept);
        copyToResults(blob, blobSize, added);
    }

    private static void copyToResults(RandomAccessFile from, long at, long size) throws IOException {
        if (size > 0) from.seek(at);
        copy(from, results, size);
    }

    private static void copy(RandomAccessFile from, RandomAccessFile to, long size) throws IOException {
        byte[] part = new byte[(int) Math.min(size, 1 << 16)];
        for (long left = size; left > 0; left -= part.length) {
            int length = (int) Math.min(left, part.length);
            from.readFully(part, 0, length);
            to.write(part, 0, length);
        }
    }

    private static long[] readNumbers(RandomAccessFile file, int count) throws IOException {
        byte[] bytes = new byte[Long.BYTES * count];
        file.readFully(bytes);
        long[] numbers = new long[count];
        ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asLongBuffer().get(numbers);
        return numbers;
    }

    private static void writeNumbers(long... numbers) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * numbers.length);
        bytes.order(ByteOrder.nativeOrder()).asLongBuffer().put(numbers);
        results.write(bytes.array());
    }

    static Method findMain(String mainClass, ClassLoader loader) throws ReflectiveOperationException {
        Class<?> type = Class.forName(mainClass, false, loader);
        Method main;
        try {
            main = ANY_MAIN ? type.getDeclaredMethod("main", String[].class) : type.getMethod("main", String[].class);
        } catch (NoSuchMethodException error) {
            if (!ANY_MAIN) throw error;
            main = type.getDeclaredMethod("main");
        }
        int modifiers = main.getModifiers();
        if (Modifier.isPrivate(modifiers) || !(ANY_MAIN || Modifier.isStatic(modifiers))) {
            throw new NoSuchMethodException("main");
        }
        main.setAccessible(true);
        return main;
    }

    static void callMain(Method main, String[] arguments) throws ReflectiveOperationException {
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    /** By its name where it has one, or else by its descriptor. */
    static String path(String name, String number) {
        String folder = System.getenv("STRESS_FILES");
        if (folder != null && new File(folder, name).exists()) return folder + "/" + name;
        // On Linux, /dev/fd is one more link to follow in every case.
        return (new File("/proc/self/fd").exists() ? "/proc/self/fd/" : "/dev/fd/") + number;
    }

    /** One run of the solution. */
    private static final class Case implements Runnable {
        final ClassLoader loader = new CaseLoader(classes, true);
        /** Null until the case has ended. */
        final AtomicReference<Integer> code = new AtomicReference<>();
        volatile boolean crashed;
        BufferedReader lines;

        private final FileInputStream input = new FileInputStream(STDIN);
        private final FileOutputStream output = new FileOutputStream(STDOUT, true);
        private final FileOutputStream errors = new FileOutputStream(STDERR, true);

        Case() throws IOException {
            in = input.getFD();
            out = output.getFD();
            err = errors.getFD();
            System.setIn(new BufferedInputStream(input));
            System.setOut(new PrintStream(new BufferedOutputStream(ANSWERS_IN_A_FILE ? errors : output), true));
            System.setErr(new PrintStream(new BufferedOutputStream(errors), true));
        }

        @Override
        public void run() {
            try {
                callMain(findMain(mainClass, loader), caseArguments);
            } catch (Throwable error) {
                crashed = true;
                Throwable cause = error instanceof InvocationTargetException ? error.getCause() : error;
                THREADS.uncaughtException(Thread.currentThread(), cause);
            }
        }

        /** The first call decides the exit code. */
        synchronized void end(int exitCode) {
            try (input; output; errors) {
                code.compareAndSet(null, exitCode);
            } catch (IOException error) {
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
