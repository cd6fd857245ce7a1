/** Goes at the end of a Java counting build. It tells of a line whenever its count doubles. */
final class GavelCount {
    private static final long[] COUNTS = new long[GAVEL_LINES];

    static void count(int line) {
        long now = ++COUNTS[line];
        if ((now & (now - 1)) == 0) {
            System.err.println(new StringBuilder("@gavel ").append(line).append(' ').append(now));
        }
    }
}
