// Measures distances from the target, then walks down them from the attacker.
import java.io.*;
import java.util.*;

public class Main {
    static final int[] DR = {0, 1, 0, -1}, DC = {1, 0, -1, 0};
    static int n, m;
    static Turret[][] map;

    static class Turret implements Comparable<Turret> {
        int r, c, power, attacked, busy, distance;

        public int compareTo(Turret o) {
            if (power != o.power) return power - o.power;
            if (attacked != o.attacked) return o.attacked - attacked;
            if (r + c != o.r + o.c) return o.r + o.c - r - c;
            return o.c - c;
        }

        Turret beside(int dr, int dc) {
            return map[Math.floorMod(r + dr, n)][Math.floorMod(c + dc, m)];
        }

        void hit(int damage, int turn) {
            power -= damage;
            busy = turn;
        }
    }

    static void measure(Turret target) {
        for (Turret[] row : map) for (Turret t : row) t.distance = -1;
        ArrayDeque<Turret> queue = new ArrayDeque<>();
        target.distance = 0;
        queue.add(target);
        while (!queue.isEmpty()) {
            Turret now = queue.poll();
            for (int d = 0; d < 4; d++) {
                Turret next = now.beside(DR[d], DC[d]);
                if (next.power <= 0 || next.distance >= 0) continue;
                next.distance = now.distance + 1;
                queue.add(next);
            }
        }
    }

    static int nextInt(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        n = nextInt(in);
        m = nextInt(in);
        int k = nextInt(in);
        map = new Turret[n][m];
        List<Turret> alive = new ArrayList<>();
        for (int i = 0; i < n * m; i++) {
            Turret t = map[i / m][i % m] = new Turret();
            t.r = i / m;
            t.c = i % m;
            t.power = nextInt(in);
            if (t.power > 0) alive.add(t);
        }

        for (int turn = 1; turn <= k && alive.size() > 1; turn++) {
            Turret attacker = Collections.min(alive), target = Collections.max(alive);
            attacker.power += n + m;
            attacker.attacked = attacker.busy = turn;
            measure(target);
            if (attacker.distance > 0) {
                for (Turret now = attacker; now.distance > 1; now.hit(attacker.power / 2, turn)) {
                    int d = 0;
                    while (now.beside(DR[d], DC[d]).distance != now.distance - 1) d++;
                    now = now.beside(DR[d], DC[d]);
                }
            } else {
                for (int i = 0; i < 9; i++) {
                    Turret t = target.beside(i / 3 - 1, i % 3 - 1);
                    if (t != target && t != attacker) t.hit(attacker.power / 2, turn);
                }
            }
            target.hit(attacker.power, turn);
            for (Iterator<Turret> it = alive.iterator(); it.hasNext(); ) {
                Turret t = it.next();
                if (t.power <= 0) it.remove();
                else if (t.busy != turn) t.power++;
            }
        }
        System.out.println(Collections.max(alive).power);
    }
}
