package stresshost;

import java.nio.file.Path;

/** Runs a program once, and prints its stacks as __init__.py describes them. */
public final class Stacks {
    public static void main(String[] arguments) throws Throwable {
        long milliseconds = Long.parseLong(System.getenv("STRESS_STACKS")) / 1000;
        Thread printer = new Thread(() -> {
            try {
                for (;; Thread.sleep(milliseconds)) Thread.getAllStackTraces().forEach(Stacks::print);
            } catch (InterruptedException ended) {
                // The program is over.
            }
        });
        printer.setDaemon(true);
        printer.start();
        ClassLoader loader = new CaseLoader(Path.of(arguments[0]), false);
        StressHost.callMain(StressHost.findMain(arguments[1], loader), new String[0]);
    }

    private static void print(Thread thread, StackTraceElement[] frames) {
        if (thread.isDaemon() || thread.getState() != Thread.State.RUNNABLE) return;
        StringBuilder text = new StringBuilder("\nStack (most recent call first):\n");
        for (int at = 0; at < Math.min(frames.length, 32); at++) text.append(frames[at] + "\n");
        System.err.print(text);
    }
}
