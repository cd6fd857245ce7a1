//! The line of a crash or a hang, the edit that mends a failure, and `--write`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, needs};

/// How many of the numbers are at least K. The time is ample, so that a busy machine changes nothing.
const PROBLEM: &str = "--reference right.py --spec 'N: 1..50, K: 0..9; A[N]: 0..9' --seed 1";
const AMPLE: &str = "--fix-for 3min";
const RIGHT: &str = "n, k = map(int, input().split())\nprint(sum(int(x) >= k for x in input().split()))\n";

const PYTHON: &str = "n, k = map(int, input().split())
a = list(map(int, input().split()))
count = 0
for x in a:
    if x >= k:
        count += 1
print(count)
";

const C: &str = r#"#include <stdio.h>
int a[50];
int main(void) {
    int n, k, count = 0;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++)
        if (a[i] >= k) count++;
    printf("%d\n", count);
}
"#;

const CPP: &str = r"#include <iostream>
#define rep(i, n) for (int i = 0; i < (n); i++)
#define TALLY(total) total += x >= k
int main() {
    int n, k, x, count = 0;
    std::cin >> n >> k;
    rep(i, n) {
        std::cin >> x;
        TALLY(count);
    }
    std::cout << count << '\n';
}
";

const JAVA: &str = "import java.util.*;
public class Main {
    static boolean counts(int x, int k) {
        return x >= k;
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt(), count = 0;
        while (n > 0) {
            if (counts(in.nextInt(), k)) count++;
            n--;
        }
        System.out.println(count);
        System.exit(0);
    }
}
";

fn with(name: &str, source: &str) -> Folder {
    Folder::with(&[("right.py", RIGHT), (name, source)])
}

fn counterexample(folder: &Folder, args: &str) -> Value {
    folder.report(args, 1)["runs"][0]["counterexample"].take()
}

/// Puts a slip into a right program, and returns what the offered patch makes of that, with the counterexample.
fn mended(name: &str, right: &str, (old, slip): (&str, &str)) -> (String, Value) {
    let wrong = right.replacen(old, slip, 1);
    let folder = with(name, &wrong);
    let found = counterexample(&folder, &format!("stress {name} {PROBLEM} {AMPLE}"));
    assert_eq!(folder.read(name), wrong, "only --write changes the source");
    folder.write("edit.patch", found["fix"]["patch"].as_str().unwrap_or_else(|| panic!("{found:#}")));
    let patch = File::open(folder.path("edit.patch")).unwrap();
    assert!(
        Command::new("patch").args(["-s", "-p0"]).current_dir(folder.path("")).stdin(patch).status().unwrap().success()
    );
    (folder.read(name), found)
}

#[test]
fn a_slip_in_python_is_undone_and_its_line_comes_first() {
    needs!("python3", "patch");
    let (source, found) = mended("mine.py", PYTHON, (">=", ">"));
    assert_eq!(source, PYTHON);
    assert_eq!([&found["fix"]["line"], &found["suspects"][0]], [5, 5]);
    assert!(found["fix"]["passed"].as_u64().unwrap() > 10);
}

#[test]
fn a_slip_in_c_is_undone() {
    needs!("python3", "patch", "gcc");
    assert_eq!(mended("mine.c", C, ("count = 0", "count = 1")).0, C);
}

#[test]
fn slips_in_cpp_are_undone_inside_a_macro_and_in_a_loop_that_is_one() {
    needs!("python3", "patch", "g++");
    assert_eq!(mended("mine.cpp", CPP, (">=", ">")).0, CPP);
    assert_eq!(mended("mine.cpp", CPP, ("rep(i, n) {", "rep(i, n - 1) {")).0, CPP);
}

#[test]
fn a_slip_in_java_is_undone_though_the_program_calls_exit() {
    needs!("python3", "patch", "javac");
    assert_eq!(mended("Main.java", JAVA, (">=", ">")).0, JAVA);
}

#[test]
fn a_program_that_opens_or_maps_its_input_by_itself_gets_its_edit() {
    needs!("python3", "patch", "gcc", "javac");
    let python = format!("input = open('/dev/stdin').readline\n{PYTHON}");
    let mapped = format!("import mmap\ninput = mmap.mmap(0, 0, prot=mmap.PROT_READ).readline\n{PYTHON}");
    let c = C.replacen("    scanf(", "    freopen(\"/dev/stdin\", \"r\", stdin);\n    scanf(", 1);
    let java = JAVA.replace("System.in", "new java.io.File(\"/dev/stdin\")").replace("args)", "args) throws Exception");
    for (name, right) in [("mine.py", python), ("mine.py", mapped), ("mine.c", c), ("Main.java", java)] {
        assert_eq!(mended(name, &right, (">=", ">")).0, right);
    }
}

#[test]
fn a_loop_macro_of_one_letter_is_read_from_a_header() {
    needs!("python3", "gcc");
    let right = format!("#include \"loops.h\"\n{}", C.replace("for (int i = 0; i < n; i++)", "f(i, n)"));
    let folder = with("mine.c", &right.replace(">=", ">"));
    folder.write("loops.h", "#define f(i, n) for (int i = 0; i < n; i++)\n");
    let found = counterexample(&folder, &format!("stress mine.c {PROBLEM} {AMPLE} --write"));
    assert_eq!(folder.read("mine.c"), right);
    assert!(found["suspects"].as_array().unwrap().len() > 1, "{found:#}");
}

#[test]
fn no_line_is_blamed_where_the_fault_may_be_in_what_has_no_mutants() {
    needs!("python3", "gcc");
    // None of these keeps K, and so no small edit mends them.
    let unparsed = format!("#define unless(c) if (!(c))\n{}", C.replace("if (a[i] >= k)", "unless(a[i] % 2)"));
    let borrowing = format!("from tally import counts\n{}", PYTHON.replace("x >= k", "counts(x)"));
    let random = "import os\ninput()\nprint(os.urandom(8).hex())\n".to_owned();
    for (name, source, why) in [
        ("mine.c", unparsed, "line 9 could not be parsed"),
        ("mine.py", borrowing, "tally.py, which is not edited"),
        ("mine.py", random, "it behaves differently in another build"),
    ] {
        let folder = with(name, &source.replace("n, k = ", "n, _ = ").replace("&n, &k", "&n, &a[0]"));
        folder.write("tally.py", "def counts(x):\n    return x % 2 == 0\n");
        let time = if cfg!(windows) { "10s" } else { "1s" };
        let found = counterexample(&folder, &format!("stress {name} {PROBLEM} --fix-for {time}"));
        assert!(["fix", "partial_fix", "suspects"].iter().all(|field| found[field].is_null()), "{found:#}");
        assert!(found["edit_search"]["message"].as_str().unwrap().contains(why), "{found:#}");
    }
}

#[test]
fn an_edit_breaks_no_stored_case_however_the_search_is_narrowed() {
    needs!("python3");
    let table = "version = 1\n[problems.most]\nfolder = \".\"\nreference = \"right.py\"\nsubtasks = [\
                 { group = \"low\", points = 10, set = [\"B=11..99\"] }, { group = \"any\", points = 90 }]\n";
    let mine = "a, b = map(int, input().split())\nprint(a)\n";
    for flags in ["--subtask low", "--set B=11..99 --fresh", "--set B=11..99 --filter 'low/*'"] {
        let folder = Folder::with(&[
            ("judge.toml", table),
            ("input.spec", "A: 1..10, B: 1..99\n"),
            ("right.py", "a, b = map(int, input().split())\nprint(-77 if (a, b) == (3, 2) else max(a, b))\n"),
            ("mine.py", mine),
            ("low/1.in", "5 20\n"),
            ("low/1.ans", "20\n"),
            ("any/1.in", "5 1\n"),
            ("any/1.ans", "5\n"),
            // The program fails this one already, and no edit need mend it.
            ("any/2.in", "3 2\n"),
            ("any/2.ans", "-77\n"),
        ]);
        folder.judge(&format!("stress mine.py {flags} --seed 1 {AMPLE} --write")).exits(1).says("Written to");
        folder.judge("test mine.py --filter '*/1'").exits(0);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn write_changes_no_file_in_a_package_even_through_a_link() {
    needs!("python3");
    let (inside, wrong) = ("count/submissions/wrong_answer/mine.py", PYTHON.replace(">=", ">"));
    let folder = with(inside, &wrong);
    folder.write("count/problem.yaml", "name: Count\n");
    folder.write("count/data/secret/1.in", "1 2\n2\n");
    folder.write("count/data/secret/1.ans", "1\n");
    crate::support::symlink(inside, folder.path("link.py")).unwrap();
    for program in [inside, "link.py"] {
        let ran =
            folder.judge(&format!("stress {program} --cases count --time-limit 2s {PROBLEM} {AMPLE} --write")).exits(2);
        ran.says("+     if x >= k:").says("is in a package, which the judge never changes");
        assert_eq!(folder.read(inside), wrong);
        assert!(!folder.has(&format!("{inside}.orig")));
    }
}

#[test]
fn an_array_that_is_too_small_is_made_large_enough_for_the_largest_input() {
    needs!("python3", "gcc");
    let folder = with("mine.c", &C.replace("a[50]", "a[5]"));
    let found = counterexample(&folder, &format!("stress mine.c {PROBLEM} {AMPLE} --sanitize --write"));
    assert_eq!([&found["crash"]["line"], &found["fix"]["line"]], [6, 2]);
    assert_eq!(found["crash"]["text"], C.lines().nth(5).unwrap().trim());
    let size: u32 = folder.read("mine.c").split(['[', ']']).nth(1).unwrap().parse().unwrap();
    assert!(size >= 50, "{size}");
}

#[test]
fn a_crash_is_told_with_its_kind_and_its_line_quoted() {
    needs!("python3");
    let folder = with("mine.py", &PYTHON.replace("if x", "if a[n]"));
    let crash = &counterexample(&folder, &format!("stress mine.py {PROBLEM} --no-fix"))["crash"];
    assert_eq!(*crash, json!({"kind": "IndexError", "file": "mine.py", "line": 5, "text": "if a[n] >= k:"}));
    folder
        .judge(&format!("stress mine.py {PROBLEM}"))
        .exits(1)
        .says("mine.py:5: IndexError")
        .says("    5 | if a[n] >= k:");
}

#[test]
fn a_hang_is_told_with_the_loop_that_does_not_end() {
    needs!("python3", "gcc", "javac");
    let python = PYTHON.replace("print(", "while count < 99:\n    k += 1\nprint(");
    let c = C.replace("    printf(", "    for (volatile int i = 0; i >= 0;)\n        k++;\n    printf(");
    let java = JAVA.replace("        System.out", "        while (count >= 0)\n            k++;\n        System.out");
    for (name, source, line) in [("mine.py", python, 7), ("mine.c", c, 9), ("Main.java", java, 13)] {
        if cfg!(windows) && name == "Main.java" {
            // Java tells its stack on a signal that Windows does not have.
            continue;
        }
        let args = format!("stress {name} {PROBLEM} --time-limit 0.5s --no-shrink --no-fix");
        let found = counterexample(&with(name, &source), &args);
        let text = source.lines().nth(line - 1).unwrap().trim();
        assert_eq!(found["crash"], json!({"kind": "time-out", "file": name, "line": line, "text": text}));
    }
}

#[test]
fn of_two_slips_stress_offers_a_partial_edit_and_fix_undoes_both() {
    needs!("python3");
    let right = PYTHON.replace("print(count)", "if n == 1:\n    print(count)\nelse:\n    print(n - (n - count))");
    let folder =
        with("mine.py", &right.replace("print(count)", "print(count + 2)").replace("(n - count)", "(k - count)"));
    let ran = folder.judge(&format!("stress mine.py {PROBLEM} {AMPLE} --write --json report.json")).exits(1);
    ran.says("The likeliest lines").says("A partial edit").says("judge fix mine.py").never_says("With this edit");
    let report: Value = serde_json::from_str(&folder.read("report.json")).unwrap();
    let found = &report["runs"][0]["counterexample"];
    assert!(found["fix"].is_null() && [8, 10].map(Value::from).contains(&found["partial_fix"]["line"]), "{found:#}");
    assert!(!folder.has("mine.py.orig"), "a partial edit is never written");

    folder.judge(&format!("fix mine.py {PROBLEM} {AMPLE} --write")).exits(1).says("With these two edits");
    folder.judge(&format!("fix mine.py {PROBLEM} --count 200")).exits(0);
}

#[test]
fn fix_works_from_stored_cases_alone_and_says_how_little_that_shows() {
    needs!("python3");
    let cases = [("1.in", "3 2\n1 2 3\n"), ("1.ans", "2\n"), ("2.in", "2 5\n9 1\n"), ("2.ans", "1\n")];
    let folder = Folder::with(&[&cases[..], &[("mine.py", &PYTHON.replace(">=", ">"))]].concat());
    let ran = folder.judge("fix mine.py --write").exits(1);
    ran.says("all 2 stored cases, which is all there is to try it on").says("+     if x >= k:");
    folder.judge("fix mine.py").exits(0).says("2 of 2 stored cases passed");
}

#[cfg(unix)]
#[test]
fn write_keeps_the_encoding_the_line_ends_the_mode_a_link_and_every_backup() {
    needs!("python3");
    let saved = |source: &str, how: &str| -> Vec<u8> {
        let text = format!("# 두 수를 비교한다\n{source}").replace('\n', "\r\n");
        match how {
            "cp949" => encoding_rs::EUC_KR.encode(&text).0.into(),
            "utf-16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => format!("\u{feff}{text}").into(),
        }
    };
    let folder = with("other.py", "");
    crate::support::symlink("real.py", folder.path("mine.py")).unwrap();
    for (how, backup) in [("cp949", "real.py.orig"), ("utf-16", "real.py.2.orig"), ("utf-8", "real.py.3.orig")] {
        let wrong = saved(&PYTHON.replace(">=", ">"), how);
        folder.write("real.py", &wrong);
        fs::set_permissions(folder.path("real.py"), fs::Permissions::from_mode(0o750)).unwrap();
        folder.judge(&format!("stress mine.py {PROBLEM} {AMPLE} --write")).exits(1).says(backup);
        assert_eq!(fs::read(folder.path("real.py")).unwrap(), saved(PYTHON, how), "{how}");
        assert_eq!(fs::read(folder.path(backup)).unwrap(), wrong, "{how}");
        assert_eq!(folder.path("real.py").metadata().unwrap().permissions().mode() & 0o777, 0o750);
        assert!(folder.path("mine.py").is_symlink());
    }
}

#[test]
fn the_page_and_a_merged_report_show_the_edit_and_its_text_stays_text() {
    needs!("python3");
    let folder = with("mine.py", &PYTHON.replace(">= k:", "> k:  # <script>\x1b[2J"));
    let first = folder.judge(&format!("stress mine.py {PROBLEM} {AMPLE} --json a.json --html a.html")).exits(1);
    let page = folder.read("a.html");
    assert!(
        page.contains("With this edit it passes all") && page.contains("if x &#62;= k:  # &#60;script&#62;"),
        "{page}"
    );
    for ran in [first, folder.judge("report a.json").exits(1)] {
        ran.says("  mine.py:5\n  -     if x > k:").never_says("\x1b[2J");
    }
}

#[test]
fn stress_looks_for_an_edit_unless_a_flag_or_the_configuration_says_not_to() {
    needs!("python3");
    let folder = with("mine.py", &PYTHON.replace(">=", ">"));
    let has_searched = |config: &str, flag: &str| {
        folder.write("config.toml", config);
        let mut command = folder.command(&format!("stress mine.py {PROBLEM} {flag} --json -"));
        let report = crate::support::Ran::of(command.env("GAVEL_CONFIG", folder.path("config.toml"))).exits(1).json();
        report["runs"][0]["counterexample"].get("edit_search").is_some()
    };
    assert_eq!(
        [has_searched("", ""), has_searched("", "--no-fix"), has_searched("fix = false", "")],
        [true, false, false]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGINT")]
fn ctrl_c_skips_the_search_and_the_report_is_whole() {
    needs!("python3");
    // No edit makes this right, and each run is slow.
    let folder =
        with("mine.py", &format!("import time\ntime.sleep(0.2)\n{}", PYTHON.replace("print(count)", "print(a, a)")));
    let mut command = folder.command(&format!("fix mine.py {PROBLEM} --no-shrink --fix-for 10min --json a.json"));
    let mut judge = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("replay")));
    crate::support::interrupt(&mut judge);
    assert!(lines.any(|line| line.contains("the search for an edit was skipped")));
    assert_eq!(judge.wait().unwrap().code(), Some(1));
    assert_eq!(serde_json::from_str::<Value>(&folder.read("a.json")).unwrap()["complete"], true);
}

#[test]
fn a_program_in_another_language_is_told_so() {
    needs!("python3", "node");
    let folder = with("mine.js", "console.log(-1)\n");
    let ran = folder.judge(&format!("fix mine.js {PROBLEM}")).exits(1);
    ran.says("it is in JavaScript, and only sources in C, C++, Java and Python are edited");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs containment")]
fn mutants_are_contained_like_the_submission() {
    needs!("python3");
    // The one edit that would print the answer first writes outside, where the program may not.
    let folder = with("mine.py", "");
    let canary = folder.path("canary");
    let guarded = format!("if False:\n    open({canary:?}, 'w')\n    print(count)\n");
    folder.write("mine.py", PYTHON.replace("print(count)\n", &guarded));
    let found = counterexample(&folder, &format!("stress mine.py {PROBLEM} {AMPLE}"));
    assert!(found["edit_search"]["tried"].as_u64().unwrap() > 50 && !canary.exists(), "{found:#}");
}

/// A problem whose one case has no number that equals K.
fn weak_problem() -> Folder {
    let table = "version = 1\n[problems.count]\nfolder = \".\"\nreference = \"mine.py\"\n";
    let spec = "N: 1..4, K: 0..3; A[N]: 0..3\n";
    Folder::with(&[
        ("judge.toml", table),
        ("input.spec", spec),
        ("mine.py", PYTHON),
        ("1.in", "3 2\n1 3 3\n"),
        ("1.ans", "2\n"),
    ])
}

#[test]
fn verify_finds_the_hole_in_weak_cases_and_strengthen_closes_it() {
    needs!("python3");
    let folder = weak_problem();
    folder.judge("verify").exits(0);
    let ran = folder.judge("verify --mutate --for 20s").exits(1);
    ran.says("mine.py:5: passes every case, but is wrong on").says("- if x >= k:").says("could not be told from it");
    assert!(!folder.has("found"));

    folder.write("wrong.py", PYTHON.replace(">=", ">"));
    folder.judge("test wrong.py").exits(0);
    folder.judge("verify --mutate --strengthen --for 20s").exits(0).says("saved found/mutant");
    folder.judge("test wrong.py").exits(1);
    folder.judge("test mine.py").exits(0);
    assert!(fs::read_dir(folder.path("found")).unwrap().count() <= 2 * 12, "a dozen cases close some 150 holes");
}
