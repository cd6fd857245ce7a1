//! Verdicts, searches and habits where there is no containment. `running` has the same for Linux.
#![cfg(not(target_os = "linux"))]

use std::time::Duration;

use serde_json::Value;

use crate::support::{Folder, Ran, SUM, needs, repository};

fn sum_problem() -> Folder {
    Folder::with(&[("1.in", "1 2\n"), ("1.ans", "3\n")])
}

fn cpp(body: &str) -> String {
    format!("#include <bits/stdc++.h>\nusing namespace std;\n{body}\n")
}

fn c(body: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n{body}\n")
}

#[track_caller]
fn case_of(name: &str, source: &str, flags: &str) -> Value {
    let folder = sum_problem();
    folder.write(name, source);
    let report = folder.judge(&format!("test {name} {flags} --json -")).json();
    let run = &report["runs"][0];
    run["cases"].get(0).unwrap_or(run).clone()
}

#[test]
fn c_gets_every_verdict() {
    needs!("gcc");
    for (verdict, body) in [
        ("AC", "puts(\"3\");"),
        ("WA", "puts(\"4\");"),
        ("RE", "return 7;"),
        ("TLE", "for (volatile int i = 0;; i++);"),
        ("MLE", "for (;;) { char *volatile block = malloc(1 << 20); memset(block, 1, 1 << 20); }"),
        ("OLE", "for (;;) puts(\"yes yes yes yes yes yes yes yes yes yes\");"),
        ("CE", "puts(;"),
    ] {
        let case = case_of(
            "a.c",
            &c(&format!("int main(void) {{ {body} }}")),
            "--time-limit 1s --memory-limit 64M --output-limit 1M",
        );
        assert_eq!(case["verdict"], verdict, "{case:#}");
    }
}

#[test]
fn python_gets_every_verdict() {
    needs!("python3");
    for (verdict, source) in [
        ("AC", "print(sum(map(int, input().split())))"),
        ("WA", "print(4)"),
        ("RE", "print(1 // 0)"),
        ("TLE", "while True: pass"),
        ("MLE", "a = []\nwhile True: a.append([1] * 100000)"),
        ("OLE", "while True: print('y' * 999)"),
        ("CE", "print(("),
    ] {
        let case = case_of("a.py", source, "--time-limit 1s --memory-limit 64M --output-limit 1M");
        assert_eq!(case["verdict"], verdict, "{case:#}");
    }
    let folder = sum_problem();
    folder.write("a.py", "print(3)");
    folder.write("check.py", "raise KeyError");
    folder.judge("test a.py --checker check.py").exits(3).says("JE");
    folder.judge("stress a.py --spec 'a: 1..9, b: 1..9' --for 1s").exits(4).says("UNSURE");
}

#[test]
fn time_is_that_of_the_processor_and_memory_that_which_is_touched() {
    needs!("gcc", "python3");
    let sleeper = case_of(
        "a.c",
        &c("char big[1 << 29]; int main(void) { big[getchar()] = 1; usleep(900000); puts(\"3\"); }"),
        "",
    );
    assert!(sleeper["verdict"] == "AC" && sleeper["cpu_ms"].as_f64() < Some(450.0), "{sleeper:#}");
    let holder = case_of("a.py", "import time\na = b'x' * (100 << 20)\ntime.sleep(0.3)\nprint(3)", "");
    assert!((100 << 10..150 << 10).contains(&holder["memory_kib"].as_u64().unwrap()), "{holder:#}");
    let spinner = case_of("a.py", "while True: pass", "--time-limit 500ms");
    assert!((500.0..1000.0).contains(&spinner["cpu_ms"].as_f64().unwrap()), "{spinner:#}");
    let idler = case_of("a.py", "import time\ntime.sleep(30)", "--time-limit 500ms");
    assert!(idler["verdict"] == "TLE" && idler.to_string().contains("idle"), "{idler:#}");
}

#[test]
fn the_stack_grows_to_the_memory_limit() {
    needs!("gcc");
    let deep = |depth: &str| {
        let down =
            "int down(long long n) { volatile char frame[1000]; frame[0] = 0; return n ? down(n - 1) + frame[0] : 3; }";
        case_of(
            "a.c",
            &c(&format!("{down} int main(void) {{ printf(\"%d\\n\", down({depth})); }}")),
            "--memory-limit 128M --time-limit 9s",
        )
    };
    assert_eq!([&deep("50000")["verdict"], &deep("1LL << 40")["verdict"]], ["AC", "MLE"]);
}

#[cfg(windows)]
#[test]
fn an_exception_is_named() {
    needs!("g++");
    for (name, body) in [
        ("STATUS_ACCESS_VIOLATION (bad memory access)", "*(volatile int *)8 = 1;"),
        ("STATUS_INTEGER_DIVIDE_BY_ZERO", "volatile int zero = 0; return getchar() / zero;"),
        ("std::out_of_range", "vector<int>().at(1);"),
    ] {
        let case = case_of("a.cpp", &cpp(&format!("int main() {{ {body} }}")), "");
        assert!(case["verdict"] == "RE" && case.to_string().contains(name), "{case:#}");
    }
}

#[test]
fn undefined_behaviour_is_found_with_its_line() {
    needs!("g++");
    for (finding, statement) in [
        ("signed integer overflow: 2147483647 + 2", "printf(\"%d\\n\", 2147483646 + a + b);"),
        ("shift exponent 33 is too large", "printf(\"%d\\n\", a << (31 + b));"),
        ("out-of-bounds index 2", "vector<int> two(2); printf(\"%d\\n\", two[b] + 3);"),
    ] {
        let source = cpp(&format!("int main() {{ int a, b; cin >> a >> b;\n{statement}\n}}"));
        let case = case_of("풀이.cpp", &source, "--debug --time-limit 9s");
        let message = case["message"].as_str().unwrap_or_default();
        assert!(message.contains("풀이.cpp:4") && message.contains(finding), "{case:#}");
    }
}

#[test]
fn spaces_hangul_and_crlf_change_nothing() {
    needs!("gcc", "python3");
    let folder = Folder::with(&[
        ("내 문제/예제 1.in", "1 2\r\n"),
        ("내 문제/예제 1.ans", "3\r\n"),
        ("내 문제/내 풀이.c", &SUM.replace('\n', "\r\n")),
        ("내 문제/풀이 & 100%.py", "print(sum(map(int, input().split())))\r\n"),
        (
            "내 문제/check.c",
            &c(
                "int main(int n, char **a) { int x, y; return !(fscanf(fopen(a[2], \"r\"), \"%d\", &x) && fscanf(fopen(a[3], \"r\"), \"%d\", &y) && x == y); }",
            ),
        ),
        ("홍길동 임시/keep", ""),
    ]);
    for program in ["내 풀이.c", "풀이 & 100%.py"] {
        for flags in ["--compare exact", "--checker check.c"] {
            let mut judge = folder.command(&format!("test {flags}"));
            judge.arg(folder.path("내 문제").join(program)).current_dir(folder.path("내 문제"));
            judge.env("GAVEL_CACHE_DIR", folder.path("홍길동 캐시")).env("TMP", folder.path("홍길동 임시"));
            Ran::of(&mut judge).exits(0);
        }
    }
}

#[test]
fn the_tutorial_gets_its_counterexample_and_its_edit() {
    needs!("g++", "python3");
    let folder = Folder::new();
    for name in ["fast.cpp", "brute.py"] {
        folder.write(name, std::fs::read(repository("examples/tutorial").join(name)).unwrap());
    }
    let ran = folder
        .judge("stress fast.cpp --reference brute.py --spec 'N: 1..2e5; A[N]: -1e9..1e9' --seed 1 --fix-for 120s");
    ran.exits(1).says("  1\n  -1\n\n  expected  -1\n  got       0").says("With this edit it passes");
}

#[test]
fn python_and_java_are_kept_warm() {
    needs!("python3", "javac");
    let java = "public class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt()); } }";
    let python = "import os\nopen(os.environ['LOG'], 'a').write(f'{os.getppid() if hasattr(os, \"fork\") else os.getpid()}\\n')\nprint(input())";
    let folder = Folder::with(&[("a.py", python), ("A.java", java)]);
    let mut judge = folder.command("stress a.py --reference A.java --spec 'N: 1..1e9' --count 300 -j 1");
    Ran::of(judge.env("LOG", folder.path("log"))).exits(0);
    let processes = std::collections::BTreeSet::from_iter(folder.read("log").lines().map(str::to_owned));
    assert!(folder.read("log").lines().count() >= 300 && processes.len() < 20, "{processes:?}");
    assert!(!folder.judge("doctor").exits(0).text().contains("warm runner does not"));
}

#[test]
fn a_warm_run_of_cpp_starts_afresh_however_the_last_one_ended() {
    needs!("g++", "python3");
    let source = cpp("int seen, seven = 7; vector<int> kept(3); struct Last { ~Last() { cout << \" 1\\n\"; } } last;
        int main() { ios::sync_with_stdio(false); int n; cin >> n; static int calls; new char[1 << 20];
        try { throw n; } catch (int) { kept.push_back(n); }
        cout << n + seen++ + seven++ + calls++ + kept.size() - 11; if (n % 2) exit(0); }");
    let folder = Folder::with(&[("a.cpp", &source), ("b.py", "print(input(), 1)")]);
    let report = folder.report("stress a.cpp --reference b.py --spec 'N: 1..1e9' --count 1200", 0);
    assert_eq!(report["runs"][0]["verdict"], "AC");
    folder.write("a.cpp", source.replace("if (n % 2)", "assert(n % 50 != 49); if (n % 2)"));
    folder.judge("stress a.cpp --reference b.py --spec 'N: 1..1e9' --count 1200").exits(1).says("a.cpp  RE");
}

#[test]
fn an_interactor_is_heard() {
    needs!("gcc", "python3");
    let asks = "import sys\nfor n in range(200):\n    print(n, flush=True)\n    if int(input()) != n + 1: sys.exit(1)\nprint(-1)";
    let folder = sum_problem();
    folder.write("asks.py", asks);
    for (code, reply) in [(0, "n + 1"), (1, "n + (n < 150)")] {
        let answers = format!(
            "int main(void) {{ for (int n; scanf(\"%d\", &n) == 1 && n >= 0; fflush(stdout)) printf(\"%d\\n\", {reply}); }}"
        );
        folder.write("a.c", c(&answers));
        folder.judge("test a.c --interactor asks.py").exits(code).says(["AC", "WA"][code as usize]);
    }
}

/// Starts a child that writes to a file for 30 s, and goes on as `then` says.
fn leaver(folder: &Folder, then: &str) -> std::process::Command {
    let child = "import os, time\\nfor _ in range(600): open(os.environ['LOG'], 'a').write('.'); time.sleep(0.05)";
    let wait = "while not os.path.exists(os.environ['LOG']): time.sleep(0.05)";
    let start = format!("subprocess.Popen([sys.executable, '-c', \"{child}\"])");
    folder.write("a.py", format!("import os, subprocess, sys, time\n{start}\n{wait}\n{then}"));
    let mut judge = folder.command("test a.py --time-limit 20s");
    judge.env("LOG", folder.path("log"));
    judge
}

#[track_caller]
fn assert_child_is_gone(folder: &Folder) {
    let after_a_second = || {
        std::thread::sleep(Duration::from_secs(1));
        folder.read("log")
    };
    assert_eq!(after_a_second(), after_a_second());
}

#[test]
fn no_process_outlives_its_run_or_a_killed_judge() {
    needs!("python3");
    let folder = sum_problem();
    Ran::of(&mut leaver(&folder, "print(3)")).exits(0);
    assert_child_is_gone(&folder);

    let folder = sum_problem();
    let mut judge = leaver(&folder, "time.sleep(30)").spawn().unwrap();
    assert!((0..600).any(|_| folder.has("log") || {
        std::thread::sleep(Duration::from_millis(50));
        false
    }));
    judge.kill().and_then(|()| judge.wait()).unwrap();
    assert_child_is_gone(&folder);
}

#[cfg(windows)]
#[test]
fn ctrl_c_ends_the_runs_and_is_exit_130() {
    use std::os::windows::process::CommandExt;

    const OWN_HIDDEN_CONSOLE: u32 = 0x0800_0000;
    needs!("python3");
    let presser = "import ctypes, os, signal, subprocess, sys, time\n\
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, 0)\nsignal.signal(signal.SIGINT, lambda *_: None)\n\
        judge = subprocess.Popen(sys.argv[1:])\n\
        any(os.path.exists('log') or time.sleep(0.05) for _ in range(600))\n\
        os.kill(0, signal.CTRL_C_EVENT)\nsys.exit(judge.wait())";
    let folder = sum_problem();
    let judge = leaver(&folder, "time.sleep(30)");
    let mut console = std::process::Command::new("python");
    console.args(["-c", presser]).arg(judge.get_program()).args(judge.get_args()).current_dir(folder.path(""));
    console.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?)))).creation_flags(OWN_HIDDEN_CONSOLE);
    Ran::of(&mut console).exits(130);
    assert_child_is_gone(&folder);
}

#[test]
fn your_own_program_runs_as_by_hand_and_a_class_needs_a_flag() {
    needs!("python3");
    let folder = sum_problem();
    folder.write("class/kim.py", "import os\nprint(os.environ['MINE'])");
    folder.write("class/lee.py", "print(3)");
    Ran::of(folder.command("test class/kim.py").env("MINE", "3")).exits(0).never_says("warning");
    Ran::of(&mut folder.command("test class")).exits(2).says("pass --no-sandbox");
    Ran::of(folder.command("test class --no-sandbox").env("MINE", "3")).exits(0);
}

#[cfg(windows)]
#[test]
fn a_report_that_is_held_open_is_waited_for_or_named_and_never_lost() {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READING: u32 = 1;
    needs!("python3");
    let folder = sum_problem();
    folder.write("a.py", "print(3)");
    folder.judge("test a.py --csv marks.csv").exits(0);
    let (before, path) = (folder.read("marks.csv"), folder.path("marks.csv"));
    let held = std::fs::File::options().read(true).share_mode(SHARE_READING).open(path).unwrap();
    folder.write("a.py", "print(4)");
    folder.judge("test a.py --csv marks.csv").exits(2).says("marks.csv").says("another program has it open");
    assert_eq!(folder.read("marks.csv"), before);
    drop(held);
    folder.judge("test a.py --csv marks.csv").exits(1);
}

#[cfg(windows)]
#[test]
fn tools_are_found_off_the_path_and_past_a_placeholder() {
    needs!("gcc", "python3");
    let (folder, gcc, python) = (sum_problem(), which::which("gcc").unwrap(), which::which("python").unwrap());
    let compile = |name: &str, source: &str| {
        folder.write(&format!("{name}.c"), source);
        let mut gcc = std::process::Command::new(&gcc);
        Ran::of(gcc.current_dir(folder.path("")).args([&format!("{name}.c"), "-o", &format!("{name}.exe")])).exits(0);
    };
    compile("bin/python3", "int main(void) { return 9009; }");
    std::fs::copy(folder.path("bin/python3.exe"), folder.path("bin/python.exe")).unwrap();
    folder.write("a.py", "print(3)");
    folder.write("a.c", SUM);
    let judge = |args: &str| {
        let mut judge = folder.command(args);
        for name in ["ProgramFiles", "ProgramFiles(x86)", "SystemDrive", "LOCALAPPDATA"] {
            judge.env(name, folder.path("Program Files"));
        }
        Ran::of(judge.env("PATH", folder.path("bin")).env("WINEPATH", ""))
    };
    judge("test a.py").exits(2).says("winget install Python");
    judge("test a.c").exits(2).says("pacman -S mingw-w64-ucrt-x86_64-gcc");

    folder.write("bin/py.bat", format!("@\"{}\" %*\r\n", python.display()));
    judge("test a.py").exits(0);
    let bin = gcc.parent().unwrap().display();
    folder.write(
        "Program Files/CodeBlocks/MinGW/bin/gcc.bat",
        format!("@set PATH={bin};%PATH%\r\n@\"{}\" %*\r\n", gcc.display()),
    );
    judge("test a.c").exits(0);
}

#[cfg(windows)]
#[test]
fn a_command_may_have_backslashes_and_pipes() {
    needs!("python3");
    let folder = sum_problem();
    folder.write("my tools/add.py", "print(sum(map(int, input().split())))");
    for command in [r#"cmd:python "my tools\add.py""#, r#"cmd:python "my tools\add.py" | python "my tools\add.py""#] {
        Ran::of(folder.command("test").arg(command)).exits(0);
    }
}

#[cfg(windows)]
#[test]
fn a_script_runs_in_the_program_that_its_first_line_names() {
    needs!("python3");
    let folder = sum_problem();
    folder.write("add", "#!/usr/bin/env python3\r\nprint(sum(map(int, input().split())))\r\n");
    folder.judge("test add").exits(0);
    folder.write("add", "#!/opt/no-such-tool -x\n");
    folder.judge("test add").exits(2).says("add is a script for `no-such-tool`, which was not found");
}
