"""Times `judge stress` against a plain loop, on any system. `judge`, `generator`, g++, Python and a JDK must be on PATH.

The loop starts a C++ reference and the program for each input and compares their outputs. Its inputs are drawn beforehand.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

SPEC = "N: 1..8; A[N]: -9..9"
SOURCES = {
    "sum.cpp": '#include <cstdio>\nint main() { int n, a, s = 0; for (scanf("%d", &n); n--; s += a) scanf("%d", &a); printf("%d\\n", s); }',
    "sum.py": "input()\nprint(sum(map(int, input().split())))",
    "Main.java": "public class Main { public static void main(String[] args) { java.util.Scanner in = new java.util.Scanner(System.in);"
    " int s = 0; for (int n = in.nextInt(); n > 0; n--) s += in.nextInt(); System.out.println(s); } }",
}
SEARCHED, LOOPED = 2000, 30


def run(folder: Path, command: list[str], given: bytes = b"") -> bytes:
    return subprocess.run(command, cwd=folder, input=given, stdout=subprocess.PIPE, check=True).stdout


def main(folder: Path) -> None:
    for name, source in SOURCES.items():
        (folder / name).write_text(source)
    (folder / "right.cpp").write_text(SOURCES["sum.cpp"] + "\n// The reference.\n")
    reference = [str(folder / "sum.exe")]
    run(folder, ["g++", "-O2", "-static", "sum.cpp", "-o", *reference])
    run(folder, ["javac", "Main.java"])
    inputs = [run(folder, ["generator", "--spec", SPEC, "--seed", str(seed)]) for seed in range(LOOPED)]

    for name, program in zip(SOURCES, [reference, [sys.executable, "sum.py"], ["java", "-XX:-PrintWarnings", "Main"]]):
        search = ["judge", "stress", name, "--reference", "right.cpp", "--spec", SPEC, "--count"]
        run(folder, [*search, "20"])
        start = time.perf_counter()
        run(folder, [*search, str(SEARCHED)])
        searched = SEARCHED / (time.perf_counter() - start)

        start = time.perf_counter()
        for given in inputs:
            assert run(folder, program, given).split() == run(folder, reference, given).split()
        looped = LOOPED / (time.perf_counter() - start)
        print(f"{name}: {searched:.0f} cases/s, a plain loop {looped:.1f}: {searched / looped:.1f} times as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
