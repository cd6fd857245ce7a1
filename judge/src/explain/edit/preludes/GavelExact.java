/** Goes at the end of a twin, where a power or a root is cast to an integer. */
final class GavelExact {
    static long pow(long base, long power) {
        double rough = Math.pow(base, power);
        boolean fits = power >= 0 && power < 64 && Math.abs(rough) < 9e18;
        return fits ? java.math.BigInteger.valueOf(base).pow((int) power).longValue() : (long) rough;
    }

    static double pow(double base, double power) {
        return Math.pow(base, power);
    }

    static long sqrt(long square) {
        long root = (long) Math.sqrt(square);
        return root > 0 && root > square / root ? root - 1 : root;
    }

    static double sqrt(double square) {
        return Math.sqrt(square);
    }
}
