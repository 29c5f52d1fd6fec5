package stresshost;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Defines a solution's classes anew for one case, so that their static fields start fresh. */
final class CaseLoader extends ClassLoader {
    /** Members that StressHost stands in for, under the same names and types. */
    private static final Set<String> REPLACED = Set.of(
            "java/lang/System.exit",
            "java/lang/IO.readln",
            "java/io/FileDescriptor.in",
            "java/io/FileDescriptor.out",
            "java/io/FileDescriptor.err");
    /** For a generator: members that Draws stands in for, and classes that SeededRandom does. */
    private static final Set<String> DRAWN = Set.of(
            "java/lang/System.currentTimeMillis",
            "java/lang/System.nanoTime",
            "java/lang/Math.random",
            "java/util/Collections.shuffle");
    private static final Set<String> SEEDED = Set.of(
            "java/util/concurrent/ThreadLocalRandom", "java/security/SecureRandom");
    private static final byte[] ABSENT = {};
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();

    private final Path folder;
    private final boolean sharesTheJvm;

    CaseLoader(Path folder, boolean sharesTheJvm) {
        super(CaseLoader.class.getClassLoader());
        this.folder = folder;
        this.sharesTheJvm = sharesTheJvm;
    }

    /** Looks among the solution's classes first, since a miss in the parent costs an exception. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        byte[] bytes = CLASSES.get(name);
        if (bytes == null) {
            bytes = read(name);
            CLASSES.put(name, bytes);
        }
        if (bytes == ABSENT) return getParent().loadClass(name);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    private byte[] read(String name) throws ClassNotFoundException {
        Path file = folder.resolve(name.replace('.', '/') + ".class");
        try {
            return Files.exists(file) ? redirected(Files.readAllBytes(file)) : ABSENT;
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        }
    }

    private byte[] redirected(byte[] bytes) throws IOException {
        ClassFile file = new ClassFile(bytes);
        for (int member : file.members) {
            String name = file.nameOf(member);
            if (sharesTheJvm && REPLACED.contains(name)) file.changeOwner(member, "stresshost/StressHost");
            if (Draws.MODE == null) continue;
            if (DRAWN.contains(name)) file.changeOwner(member, "stresshost/Draws");
            if (name.equals("java/util/Random.<init>")) file.constructInstead(member, "stresshost/SeededRandom");
        }
        if (Draws.MODE != null) SEEDED.forEach(name -> file.rename(name, "stresshost/SeededRandom"));
        return file.bytes();
    }
}
