package stresshost;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.spi.FileSystemProvider;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;

/**
 * Serves a Java program's files; files.py describes what it reads and writes.
 *
 * <p>Every way to open a file leads through one of five classes of the JDK. Their calls that take
 * up the file's name come here, as do the solution's questions about a file.
 */
public final class FileAgent implements ClassFileTransformer {
    private static final String SELF = "stresshost/FileAgent";
    private static final String INPUT = System.getenv("STRESS_INPUT");
    private static final String OUTPUT = System.getenv("STRESS_OUTPUT");
    private static final String HIDDEN = System.getenv("STRESS_HIDDEN");
    private static final boolean DIVERTS = System.getenv("STRESS_DIVERT") != null;
    private static final String FOLDER = System.getProperty("user.dir");
    private static final String FILES = System.getenv().getOrDefault("STRESS_FILES", "/dev");
    private static final String STDIN = FILES + "/stdin", STDOUT = FILES + "/stdout";
    private static final PrintStream NOTES = System.getenv("STRESS_WATCH") == null ? null : System.err;

    private static final Map<Class<?>, String> NAME_TAKERS = Map.of(
            FileInputStream.class, "pathToRead",
            FileOutputStream.class, "pathToWrite",
            RandomAccessFile.class, "pathForEither");
    private static final Set<String> OPENINGS = Set.of(
            "java/nio/file/spi/FileSystemProvider.newInputStream",
            "java/nio/file/spi/FileSystemProvider.newOutputStream",
            "java/nio/file/spi/FileSystemProvider.newByteChannel",
            "java/nio/file/spi/FileSystemProvider.newFileChannel");
    private static final Set<String> QUESTIONS = Set.of(
            "java/io/File.exists", "java/io/File.isFile", "java/io/File.canRead", "java/io/File.length",
            "java/io/File.delete", "java/lang/Class.getResourceAsStream");
    private static final Set<String> STATIC_QUESTIONS = Set.of(
            "java/nio/file/Files.exists", "java/nio/file/Files.delete", "java/nio/file/Files.deleteIfExists");

    public static void premain(String options, Instrumentation instrumentation) throws Exception {
        // Each JVM gives out the same identity hash codes, so skip a different number of them.
        if (System.getenv("STRESS_VARY") != null) {
            for (long left = System.nanoTime() / 1000 % 1021; left > 0; left--) new Object().hashCode();
        }
        if (INPUT == null && OUTPUT == null && HIDDEN == null && !DIVERTS) return;
        if (OUTPUT != null) System.setOut(System.err);
        new ClassFile(new byte[10]).bytes(); // Loads what `transform` needs before it is asked to.
        instrumentation.addTransformer(new FileAgent(), true);
        instrumentation.retransformClasses(FileInputStream.class, FileOutputStream.class,
                RandomAccessFile.class, Files.class, FileChannel.class);
    }

    @Override
    public byte[] transform(
            ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (loader == null && old == null) return null;
        try {
            ClassFile file = new ClassFile(bytes);
            for (int member : file.members) {
                String called = file.nameOf(member), method = called.substring(called.indexOf('.') + 1);
                if (old == null && STATIC_QUESTIONS.contains(called)) {
                    file.changeOwner(member, SELF);
                } else if ((old == null ? QUESTIONS : OPENINGS).contains(called)) {
                    file.makeStatic(member, SELF, method);
                } else if (old != null && NAME_TAKERS.containsKey(old) && called.equals("java/io/File.getPath")) {
                    file.makeStatic(member, SELF, NAME_TAKERS.get(old));
                }
            }
            return file.bytes();
        } catch (IOException impossible) {
            return null;
        }
    }

    public static String pathToRead(File file) { return placed(file.getPath(), "read"); }
    public static String pathToWrite(File file) { return placed(file.getPath(), "write"); }
    public static String pathForEither(File file) { return placed(file.getPath(), "either"); }

    public static boolean exists(File file) { return lookedAt(file).exists(); }
    public static boolean isFile(File file) { return lookedAt(file).isFile(); }
    public static boolean canRead(File file) { return lookedAt(file).canRead(); }
    public static long length(File file) { return lookedAt(file).length(); }

    public static boolean exists(Path path, LinkOption... options) {
        return Files.exists(placed(path, "look"), options);
    }

    public static boolean delete(File file) {
        return isSpared(file.getPath()) || new File(placed(file.getPath(), "change")).delete();
    }

    public static void delete(Path path) throws IOException {
        if (!isSpared(path.toString())) Files.delete(placed(path, "change"));
    }

    public static boolean deleteIfExists(Path path) throws IOException {
        return isSpared(path.toString()) || Files.deleteIfExists(placed(path, "change"));
    }

    public static InputStream getResourceAsStream(Class<?> owner, String name) throws IOException {
        String place = placed(name, "read");
        return place.equals(STDIN) ? new FileInputStream(place) : owner.getResourceAsStream(name);
    }

    public static InputStream newInputStream(FileSystemProvider system, Path path, OpenOption... options)
            throws IOException {
        return system.newInputStream(placed(path, "read"), options);
    }

    public static OutputStream newOutputStream(FileSystemProvider system, Path path, OpenOption... options)
            throws IOException {
        return system.newOutputStream(placed(path, "write"), options);
    }

    public static SeekableByteChannel newByteChannel(FileSystemProvider system, Path path,
            Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return system.newByteChannel(placed(path, kindOf(options)), options, attributes);
    }

    public static FileChannel newFileChannel(FileSystemProvider system, Path path,
            Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return system.newFileChannel(placed(path, kindOf(options)), options, attributes);
    }

    private static String kindOf(Set<? extends OpenOption> options) {
        boolean writes = options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND);
        return writes ? "write" : "read";
    }

    private static File lookedAt(File file) {
        return new File(placed(file.getPath(), "look"));
    }

    private static Path placed(Path path, String kind) {
        String name = path.toString(), place = placed(name, kind);
        return place.equals(name) ? path : Path.of(place);
    }

    private static String placed(String name, String kind) {
        if (name.startsWith("/dev/") || name.startsWith("/proc/") || name.endsWith(".class")) return name;
        if (NOTES != null) note(kind, name);
        boolean changes = kind.equals("write") || kind.equals("change");
        if (!changes && shortName(name).equals(INPUT)) return STDIN;
        if ((kind.equals("write") || kind.equals("either")) && shortName(name).equals(OUTPUT)) return STDOUT;
        File place = ownPlace(name);
        if (!changes && HIDDEN != null && HIDDEN.contains("\n" + name + "\n")) return place.getPath();
        if (!DIVERTS) return name;
        if (changes) place.getParentFile().mkdirs();
        return changes || place.exists() ? place.getPath() : name;
    }

    private static File ownPlace(String name) {
        return name.startsWith(FOLDER) ? new File(name) : new File(FOLDER, name.replace("..", "_.").replace(':', '_'));
    }

    private static String shortName(String name) {
        StringBuilder letters = new StringBuilder();
        for (char letter : name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1).toCharArray()) {
            if (letter < '0' || letter > '9') letters.append(letter);
        }
        return letters.toString();
    }

    private static boolean isSpared(String name) {
        if (NOTES != null) note("change", name);
        return shortName(name).equals(OUTPUT) || (DIVERTS && new File(name).exists() && !ownPlace(name).exists());
    }

    private static void note(String kind, String name) {
        StringBuilder line = new StringBuilder("\nSTRESS-FILE\t" + kind + "\t" + name);
        for (StackTraceElement call : new Throwable().getStackTrace()) {
            if (call.getModuleName() == null) line.append("\t" + call.getFileName() + ":" + call.getLineNumber());
        }
        NOTES.println(line);
    }
}
