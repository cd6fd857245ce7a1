import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Serves a Java program in one JVM. Each input gets a new class loader, so that no static state
 * carries over. What cannot be done faithfully ends this process, and the judge then runs cold.
 */
public final class WarmRunner {
    /** A class that mentions one of these would reach past the streams or the run that it is given. */
    private static final String[] OUT_OF_REACH = {
        "java/io/FileDescriptor", "/dev/std", "addShutdownHook", "readln"
    };

    private static final Map<String, byte[]> CLASSES = new HashMap<>();

    /** Takes the folder of classes, and the name of the one to start. */
    public static void main(String[] args) throws Exception {
        readClasses(new File(args[0]), "");
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
        System.setErr(new PrintStream(new OutputStream() {
            @Override
            public void write(int ignored) {}
        }));
        for (int length = readLength(requests); length >= 0; length = readLength(requests)) {
            byte[] input = new byte[length];
            requests.readFully(input);
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
            // As in a JVM of its own, single bytes wait in a buffer, and are lost unless they are flushed.
            System.setOut(new PrintStream(new BufferedOutputStream(output), true, "UTF-8"));
            Run run = new Run(args[1]);
            StringBuilder header = new StringBuilder(run.succeeds() ? "ok " : "error ");
            byte[] trace = run.trace();
            header.append(output.size()).append(' ').append(trace.length).append(' ').append(peakKib());
            replies.write(header.toString().getBytes(StandardCharsets.US_ASCII));
            replies.write('\n');
            output.writeTo(replies);
            replies.write(trace);
            replies.flush();
        }
    }

    /** The most memory that this JVM has had resident. Without /proc, the size of its heap has to do. */
    private static long peakKib() {
        try (FileInputStream file = new FileInputStream("/proc/self/status")) {
            byte[] bytes = new byte[4096];
            String status = new String(bytes, 0, file.read(bytes), StandardCharsets.ISO_8859_1);
            int start = status.indexOf("VmHWM:") + "VmHWM:".length();
            return Long.parseLong(status.substring(start, status.indexOf("kB", start)).trim());
        } catch (IOException | RuntimeException absent) {
            return Runtime.getRuntime().totalMemory() / 1024;
        }
    }

    private static int readLength(DataInputStream requests) throws IOException {
        int length = 0;
        for (int digit = requests.read(); digit != '\n'; digit = requests.read()) {
            if (digit < 0) {
                return -1;
            }
            length = length * 10 + digit - '0';
        }
        return length;
    }

    private static void readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                readClasses(file, name.concat("."));
            } else if (name.endsWith(".class")) {
                byte[] bytes = Files.readAllBytes(file.toPath());
                String constants = new String(bytes, StandardCharsets.ISO_8859_1);
                for (String words : OUT_OF_REACH) {
                    if (constants.contains(words)) {
                        System.exit(1);
                    }
                }
                CLASSES.put(name.substring(0, name.length() - ".class".length()), bytes);
            }
        }
    }

    /** The program's classes, loaded afresh, and one run of them. */
    private static final class Run extends ClassLoader implements Runnable {
        private static final ThreadGroup THREADS = new ThreadGroup("main");

        private final String mainClass;
        private boolean returned;

        Run(String mainClass) {
            super(ClassLoader.getSystemClassLoader().getParent());
            this.mainClass = mainClass;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = CLASSES.get(name);
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        public void run() {
            try {
                Class<?> owner = loadClass(mainClass);
                Method main = mainOf(owner);
                main.setAccessible(true);
                Object instance = Modifier.isStatic(main.getModifiers()) ? null : instanceOf(owner);
                main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
                returned = true;
            } catch (ReflectiveOperationException | LinkageError failure) {
                // A program with many edits in it throws this in place of `System.exit(0)`.
                Throwable cause = failure.getCause();
                returned = cause != null && cause.getClass().getName().endsWith("GavelSwitch$Exit");
            }
        }

        /** Of a build that counts its lines: a record for each line that ran, as the judge reads traces. */
        byte[] trace() throws ReflectiveOperationException {
            Class<?> counter = findLoadedClass("GavelCount");
            if (counter == null) {
                return new byte[0];
            }
            Field field = counter.getDeclaredField("COUNTS");
            field.setAccessible(true);
            long[] counts = (long[]) field.get(null);
            ByteBuffer records = ByteBuffer.allocate(counts.length * 32).order(ByteOrder.nativeOrder());
            for (int line = 0; line < counts.length; line++) {
                if (counts[line] > 0) {
                    records.putLong(line).putLong(counts[line]).putLong(0).putLong(0);
                }
            }
            return Arrays.copyOf(records.array(), records.position());
        }

        /** From Java 25 on, main need not be public or static, nor take any arguments. */
        private static Method mainOf(Class<?> owner) throws NoSuchMethodException {
            try {
                return owner.getDeclaredMethod("main", String[].class);
            } catch (NoSuchMethodException none) {
                return owner.getDeclaredMethod("main");
            }
        }

        private static Object instanceOf(Class<?> owner) throws ReflectiveOperationException {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        }

        /** As in a JVM of its own, the run lasts until its last thread that is no daemon has ended. */
        boolean succeeds() throws InterruptedException {
            Thread first = new Thread(THREADS, this, "main");
            first.start();
            for (Thread thread = first; thread != null; thread = anotherThread()) {
                thread.join();
            }
            return returned;
        }

        private static Thread anotherThread() {
            Thread[] threads = new Thread[THREADS.activeCount() + 1];
            for (int i = THREADS.enumerate(threads) - 1; i >= 0; i--) {
                if (!threads[i].isDaemon()) {
                    return threads[i];
                }
            }
            return null;
        }
    }
}
