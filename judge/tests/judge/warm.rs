//! Warm runners and served references change how soon a verdict comes, and never the verdict.

use crate::support::{Folder, needs};

const PROBLEM: &str = "--reference cmd:cat --spec 'N: 1..30' --seed 1 --count 40";

/// Each program repeats its number rightly, and wrongly from 5 on when `LIMIT` is put in.
fn holds_for(extension: &str, programs: &[&str]) {
    let folder = Folder::new();
    for program in programs {
        folder.write(&format!("mine.{extension}"), program.replace("LIMIT", "1000"));
        folder.judge(&format!("stress mine.{extension} {PROBLEM}")).exits(0);
        folder.write(&format!("mine.{extension}"), program.replace("LIMIT", "4"));
        let run = &folder.report(&format!("stress mine.{extension} {PROBLEM}"), 1)["runs"][0];
        assert_eq!(run["counterexample"]["input"], "5\n", "{program}");
    }
}

#[test]
fn python_corners() {
    needs!("python3");
    holds_for(
        "py",
        &[
            "import math\nmath.seen = getattr(math, 'seen', 0) + min(int(open(0).read()), LIMIT)\nprint(math.seen)",
            "import atexit, sys\natexit.register(print, min(int(sys.stdin.buffer.readline()), LIMIT))\nsys.exit(0)",
            "import threading\nif __name__ == '__main__': threading.Timer(0.002, lambda: print(min(int(input()), LIMIT))).start()",
            "import os\nn = int(os.read(0, os.fstat(0).st_size))\nos.write(1, b'%d' % n)\nos._exit(n > LIMIT)",
        ],
    );
}

#[test]
fn compiled_corners() {
    needs!("gcc", "g++", "rustc");
    holds_for(
        "c",
        &[
            "#include <stdio.h>\nint read, write, sum;\nint main(void) { scanf(\"%d\", &read); printf(\"%d\\n\", sum += read < LIMIT ? read : LIMIT); }",
        ],
    );
    holds_for(
        "cpp",
        &[
            "#include <iostream>\nstruct Early { int n; Early() { std::ios::sync_with_stdio(false); std::cin >> n; } ~Early() { std::cout << (n < LIMIT ? n : LIMIT); } } early;\nint main() {}",
        ],
    );
    holds_for(
        "rs",
        &[
            "fn main() { let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap(); print!(\"{}\", n.min(LIMIT)); }",
        ],
    );
}

#[test]
fn a_compiled_program_runs_warm_and_is_confirmed_cold() {
    needs!("gcc", "g++", "rustc");
    // Each is wrong only when cold, and only on the third input, which falls between audits.
    let c = "#include <stdio.h>\n#include <stdlib.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n != 2 || getenv(\"GAVEL_SERVE\") ? n : 0); }";
    let rust = r#"fn main() { let n = std::io::read_to_string(std::io::stdin()).unwrap();
        print!("{}", if n != "2\n" || std::env::var("GAVEL_SERVE").is_ok() { &n } else { "0" }); }"#;
    let only_wrong_warm = c.replace("getenv", "!getenv");
    let folder = Folder::with(&[("a.c", c), ("b.cpp", c), ("c.rs", rust), ("d.c", &only_wrong_warm)]);
    let stress = |program| {
        format!("stress {program} --reference cmd:cat --generator cmd:echo --seed 0 --count 3 -j1 --no-shrink")
    };
    for program in ["a.c", "b.cpp", "c.rs"] {
        folder.judge(&stress(program)).exits(if cfg!(target_os = "linux") { 0 } else { 1 });
        folder.judge(&format!("{} --cold", stress(program))).exits(1);
    }
    folder.judge(&stress("d.c")).exits(0);
}

#[test]
fn a_short_peak_of_memory_counts_when_warm() {
    needs!("gcc", "python3", "javac");
    let c = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int n; scanf(\"%d\", &n);\n\
             volatile char *p = malloc(33 << 20); for (int i = 0; n == 2 && i < 33 << 20; i += 4096) p[i] = 1;\n\
             printf(\"%d\", n); }";
    let java = "class A { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt();\n\
                System.out.println(n + (new byte[n == 2 ? 64 << 20 : 1])[0]); } }";
    let python = "n = input()\nif n == '2': b'x' * (28 << 20)\nprint(n)";
    // The third input falls between audits.
    for (name, source, limit) in [("a.c", c, 32), ("a.py", python, 32), ("A.java", java, 100)] {
        let search = "--reference cmd:cat --generator cmd:echo --seed 0 --count 3 -j1 --no-shrink --no-fix";
        let stress = format!("stress {name} {search} --memory-limit {limit} --time-limit 30s");
        assert_eq!(Folder::with(&[(name, source)]).report(&stress, 1)["runs"][0]["verdict"], "MLE", "{name}");
    }
}

#[test]
fn java_corners() {
    needs!("javac");
    let class = |members: &str, body: &str| {
        format!(
            "import java.io.*; import java.util.*;\nclass A {{ {members} public static void main(String[] a) {{ {body} }} }}"
        )
    };
    let print = "System.out.println(Math.min(new Scanner(System.in).nextInt(), LIMIT));";
    holds_for(
        "java",
        &[
            &class(
                "static int sum; static Scanner in = new Scanner(System.in);",
                "new Thread(() -> System.out.println(sum += Math.min(in.nextInt(), LIMIT))).start();",
            ),
            &class("", &format!("{print} System.exit(0);")),
            &class("", &print.replace("System.in", "new FileInputStream(FileDescriptor.in)")),
        ],
    );
}

#[test]
fn a_program_that_is_only_right_when_warm_is_caught_and_one_that_is_only_wrong_is_not_blamed() {
    needs!("python3");
    let folder = Folder::new();
    let is_warm = "'warm_runner' in open('/proc/self/cmdline').read()";
    folder.write("mine.py", format!("print(input() if {is_warm} else 0)"));
    folder.judge(&format!("stress mine.py {PROBLEM}")).exits(1);
    folder.write("mine.py", format!("print(0 if {is_warm} else input())"));
    folder.judge(&format!("stress mine.py {PROBLEM}")).exits(0);
}

#[test]
fn one_hash_seed_for_all_forks_does_not_hide_a_dependence_on_it() {
    needs!("python3");
    // Right under half of all hash seeds, so a warm runner is often right on every input.
    let folder = Folder::with(&[("mine.py", "print(input() if hash('a') & 1 else 0)")]);
    folder.judge("stress mine.py --reference cmd:cat --spec 'N: 1..1000' --count 600 -j4").exits(1);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /proc")]
fn the_runner_is_used_unless_cold_is_asked_for_and_is_contained() {
    needs!("python3");
    let folder = Folder::with(&[("canary", "")]);
    let canary = folder.path("canary");
    folder.write("mine.py", format!("try: open({canary:?}, 'a').write('w' if 'warm_runner' in open('/proc/self/cmdline').read() else 'c')\nexcept OSError: pass\nprint(input())"));
    let runs = |flags: &str| {
        folder.write("canary", "");
        folder.judge(&format!("stress mine.py {PROBLEM} -j1 {flags}")).exits(0);
        ['w', 'c'].map(|mark| folder.read("canary").matches(mark).count())
    };
    assert_eq!(runs("--no-sandbox --cold"), [0, 40]);
    assert!(matches!(runs("--no-sandbox"), [30..=40, 1..=15]));
    if cfg!(target_os = "linux") {
        assert_eq!(runs(""), [0, 0]);
    }
}

#[test]
fn a_reference_that_serves_starts_once_per_worker_and_one_that_cannot_is_run_per_case() {
    needs!("sh");
    let script = "#!/bin/sh\necho start >> \"$0.log\"\n[ \"$1\" = --serve ] || exec cat\nwhile read length; do read n; printf 'ok %d\\n%s\\n' $length $n; done\n";
    let folder = Folder::with(&[("repeat.sh", script)]);
    for (serve, starts) in [("--serve", 1), ("--unknown", 6)] {
        folder.write("repeat.sh.log", "");
        folder.write(
            "judge.toml",
            format!("[problems.a]\nspec = 'N: 1..99'\nreference = {{ file = 'repeat.sh', serve = ['{serve}'] }}\n"),
        );
        folder.judge("stress cmd:cat -p a --count 5 -j1").exits(0);
        assert_eq!(folder.read("repeat.sh.log").lines().count(), starts);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_warm_reference_never_convicts() {
    needs!("python3");
    let brute = "n = int(input())\nprint(-1 if n > 900 and 'warm_runner' in open('/proc/self/cmdline').read() else n)";
    let folder = Folder::with(&[("brute.py", brute)]);
    folder.judge("stress cmd:cat --reference brute.py --spec 'N: 1..1000' --seed 1 --count 30").exits(0);
    let run = &folder.report("stress 'cmd:sed s/^99.$/0/' --reference brute.py --spec 'N: 990..999'", 1)["runs"][0];
    assert_eq!(run["counterexample"]["expected"], "990\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /proc")]
fn containment_does_not_keep_a_runner_from_serving() {
    needs!("python3", "javac");
    // Each is wrong only when cold, and only on the third input, which falls between audits.
    let python = "n = int(input())\nprint(n if n != 2 or 'warm_runner' in open('/proc/self/cmdline').read() else 0)";
    let java = r#"class A { public static void main(String[] a) {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(n != 2 || System.getProperty("sun.java.command").startsWith("WarmRunner") ? n : 0); } }"#;
    let folder = Folder::with(&[("mine.py", python), ("mine.java", java)]);
    for program in ["mine.py", "mine.java"] {
        let stress = format!(
            "stress {program} --reference cmd:cat --generator cmd:echo --seed 0 --count 3 -j1 --no-shrink --time-limit 30s"
        );
        folder.judge(&stress).exits(0);
        folder.judge(&format!("{stress} --cold")).exits(1);
    }
}

#[test]
fn output_that_a_jvm_would_never_flush_does_not_count() {
    needs!("javac");
    // Right on the first two inputs, which are re-checked cold.
    let java = r#"class A { public static void main(String[] a) {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.write('0' + n); if (n != 2) System.out.flush(); } }"#;
    let stress = "stress mine.java --reference cmd:cat --generator cmd:echo --seed 0 --count 3 -j1 --time-limit 30s";
    Folder::with(&[("mine.java", java)]).judge(&format!("{stress} --no-shrink")).exits(1).says("printed nothing");
}

#[test]
fn a_runner_that_never_worked_is_named() {
    needs!("javac");
    let java = "class A { public static void main(String[] a) { System.out.println(1); System.exit(0); } }";
    let folder = Folder::with(&[("mine.java", java)]);
    folder
        .judge("stress mine.java --reference cmd:cat --spec 'N: 1' --count 4 -j1")
        .exits(0)
        .says("could not use a warm runner");
}
