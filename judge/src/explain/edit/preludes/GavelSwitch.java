/** Goes at the end of a Java schema. Before the program reads, it takes the switch off the input. */
final class GavelSwitch {
    /** Without a warm runner, the switch is a variable, and the judge ends a long run. */
    private static final boolean IS_COLD = GavelSwitch.class.getClassLoader() == ClassLoader.getSystemClassLoader();

    static final int EDIT = IS_COLD ? Integer.parseInt(System.getenv("GAVEL_EDIT")) : number();
    private static final int MILLIS = IS_COLD ? 0 : number();
    private static final long START = System.nanoTime();
    private static int ticks;

    /** The warm runner takes this for an end with status 0. */
    static final class Exit extends Error {}

    private static int number() {
        int value = 0;
        try {
            for (int digit = System.in.read(); digit >= '0'; digit = System.in.read()) {
                value = value * 10 + digit - '0';
            }
        } catch (java.io.IOException failure) {
            throw new Error(failure);
        }
        return value;
    }

    static java.io.InputStream in() {
        return System.in;
    }

    /** Each round of a loop calls it, as a thread cannot be stopped from outside. */
    static void tick() {
        if ((++ticks & 255) == 0 && MILLIS > 0 && System.nanoTime() - START > MILLIS * 1000000L) {
            throw new Error("out of time");
        }
    }

    /** Ends the run, and leaves a warm runner's JVM up. */
    static void exit(int status) {
        if (IS_COLD) {
            System.exit(status);
        }
        throw status == 0 ? new Exit() : new Error("exit");
    }
}
