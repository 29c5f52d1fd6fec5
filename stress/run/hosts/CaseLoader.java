package stresshost;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Defines a solution's classes anew for one case, so that their static fields start fresh. */
final class CaseLoader extends ClassLoader {
    /** Members that StressHost stands in for, under the same names and types. */
    private static final Set<String> REPLACED = Set.of(
            "java/lang/System.exit",
            "java/io/FileDescriptor.in",
            "java/io/FileDescriptor.out",
            "java/io/FileDescriptor.err");
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    /** The size of a constant, by its tag, from section 4.4 of the JVM specification. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int POOL_COUNT_AT = 8;
    private static final byte[] ABSENT = {};
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();

    private final Path folder;

    CaseLoader(Path folder) {
        super(CaseLoader.class.getClassLoader());
        this.folder = folder;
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

    /** Adds StressHost to the constant pool, and makes it the owner of the replaced members. */
    private static byte[] redirected(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(POOL_COUNT_AT), end = POOL_COUNT_AT + 2;
        int[] starts = new int[count];
        List<Integer> members = new ArrayList<>();
        for (int index = 1; index < count; index++) {
            int tag = bytes[end++];
            starts[index] = end;
            if (tag == FIELD || tag == METHOD) members.add(end);
            if (tag == LONG || tag == DOUBLE) index++;
            end += SIZES[tag] + (tag == UTF8 ? file.getChar(end) : 0);
        }
        for (int at : members) {
            String member = name(file, starts, at) + "." + name(file, starts, at + 2);
            if (REPLACED.contains(member)) file.putChar(at, (char) (count + 1));
        }
        file.putChar(POOL_COUNT_AT, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(bytes, 0, end);
        out.writeByte(UTF8);
        out.writeUTF("stresshost/StressHost");
        out.writeByte(CLASS);
        out.writeShort(count);
        out.write(bytes, end, bytes.length - end);
        return result.toByteArray();
    }

    /** The name of the class, or of the name-and-type, whose index stands at `at`. */
    private static String name(ByteBuffer file, int[] starts, int at) {
        int text = starts[file.getChar(starts[file.getChar(at)])];
        return new String(file.array(), text + 2, file.getChar(text), StandardCharsets.UTF_8);
    }
}
