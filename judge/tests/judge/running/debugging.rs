//! `--debug`, `-D`, and what is shown of stderr.

use super::user::{Judged, User, c};
use crate::support::{Ran, needs};

const DEBUG: &str = "--debug --time-limit 30s";

#[test]
fn a_cpp_complaint_starts_with_the_users_own_line() {
    needs!("g++");
    let source = r#"#include <cassert>
        #include <cstdio>
        #include <vector>
        int main() {
            std::vector<int> few(3);
            int what = getchar(), *volatile nothing = nullptr;
            for (int line = 0; line < 3000; line++) fputs("src/a b.cpp:1: my own debugging\n", stderr);
            if (what == 'i') few[what] = 1;
            if (what == 'p') return few.data()[what - 'p' + 3];
            if (what == 'o') return what * 2000000000;
            if (what == 'n') return *nothing;
            if (what == 'a') assert(few.empty());
            if (what == 't') few.at(what);
        }"#;
    let user = User::new();
    user.write("src/a b.cpp", source);
    for (input, flags, line, words) in [
        ("i", DEBUG, 8, "attempt to subscript container with out-of-bounds index 105, but container only holds 3"),
        ("i", "--sanitize --time-limit 30s", 8, "assertion '__n < this->size()' failed"),
        ("p", DEBUG, 9, "heap-buffer-overflow: READ of size 4"),
        ("o", DEBUG, 10, "signed integer overflow"),
        ("n", DEBUG, 11, "load of null pointer"),
        ("a", DEBUG, 12, "assertion `few.empty()' failed"),
        ("t", DEBUG, 13, "terminate called after throwing an instance of 'std::out_of_range'"),
    ] {
        user.write("1.in", input);
        let complaint = format!("\nsrc/a b.cpp:{line}: {words}");
        user.judge(&format!("test 'src/a b.cpp' {flags}")).exits(1).says(&complaint);
        user.judge(&format!("run 'src/a b.cpp' 1.in {flags}")).exits(1).says(&complaint);
    }
}

#[test]
fn usual_idioms_pass_the_checks_and_a_bad_index_beside_them_does_not() {
    needs!("g++");
    let source = r#"#include <algorithm>
        #include <cstdio>
        #include <ext/pb_ds/assoc_container.hpp>
        #include <queue>
        using namespace __gnu_pbds;
        tree<int, null_type, std::less_equal<int>, rb_tree_tag, tree_order_statistics_node_update> seen;
        int main() {
            freopen("Error.txt", "w", stderr);
            std::vector<int> all(50000);
            std::priority_queue<int> heap;
            for (int n : all) seen.insert(n), heap.push(*std::lower_bound(all.begin(), all.end(), n));
            delete new int[2];
            if (getchar() == 'i') all[50000] = 1;
            printf("%d", 3 + (int) seen.order_of_key(1) - 50000);
        }"#;
    let user = User::new();
    user.write("a.cpp", source);
    user.gets("AC", &format!("a.cpp {DEBUG}"));
    user.write("1.in", "i");
    user.judge(&format!("test a.cpp {DEBUG}")).exits(1).says("a.cpp:13: attempt to subscript container");
}

#[test]
fn a_bare_crash_is_told_the_command_that_names_its_line() {
    let user = User::new();
    user.write("main.c", "int main(void) {\nreturn *(volatile int *)8; }");
    let said = user.judge("test main.c --time-limit 30s").exits(1).stdout;
    let command = said.split_once("For the line that crashes: judge ").unwrap().1;
    user.judge(command).exits(1).says("\nmain.c:2: SEGV");
}

#[test]
fn debug_defines_local_and_shows_all_of_stderr() {
    let user = User::new();
    let body = "#if defined LOCAL && !defined ONLINE_JUDGE\nfor (int n = 0; n < 5000; n++) fprintf(stderr, \"step %d.\\n\", n);\n#endif";
    user.c_gets("AC", &c(body), "-v").never_says("step");
    user.gets("AC", &format!("main.c {DEBUG}")).says("step 0.").says("step 2500.").says("step 4999.");
}

#[test]
fn a_local_input_file_is_named_only_under_debug() {
    let user = User::new();
    let source = c("#ifndef ONLINE_JUDGE\nif (!freopen(\"in.txt\", \"r\", stdin)) return 1;\n#endif");
    user.c_gets("AC", &source, "");
    user.gets("RE", &format!("main.c {DEBUG}")).says("--input-file in.txt");
    user.gets("AC", &format!("main.c {DEBUG} --input-file in.txt"));
}

#[test]
fn verbose_shows_the_stderr_of_a_pass_and_a_clipped_one_is_kept_whole() {
    let user = User::new();
    user.write("mine", "#!/bin/sh\nseq 100000 >&2; echo 3");
    user.gets("AC", "mine").never_says("99999");
    let whole: String = (1..=100_000).map(|number| format!("{number}\n")).collect();
    for (answer, flags, verdict) in [("3", "-v", "AC"), ("4", "", "WA")] {
        user.write("1.ans", answer);
        let ran =
            user.gets(verdict, &format!("mine {flags}")).says("99999").says(".judge/mine/1.err").never_says("50000");
        assert_eq!(user.read(ran.field("evidence")["stderr_file"].as_str().unwrap()), whole);
        std::fs::remove_dir_all(user.path(".judge")).unwrap();
    }
    user.judge("stress mine --reference cmd:cat --spec 'N: 1'").exits(1).says("counterexample.err");
    assert_eq!(user.read(".judge/mine/counterexample.err"), whole);
}

#[test]
fn the_smallest_failure_is_the_one_shown_in_full() {
    let user = User::new();
    for case in 1..=20 {
        user.write(&format!("{case}.in"), format!("{}\n", "7".repeat(if case == 17 { 2 } else { 30 })));
        user.write(&format!("{case}.ans"), "0");
    }
    for jobs in [1, 8] {
        let said = user
            .judge(&format!("test cmd:cat -j {jobs}"))
            .exits(1)
            .says("The smallest:\n17  WA")
            .says("input     77\n");
        assert_eq!(said.stdout.matches("  input  ").count(), 1);
    }
}

#[test]
fn a_macro_reaches_each_language_in_its_own_way() {
    needs!("rustc", "javac", "python3");
    let java = "class A { public static void main(String[] a) { System.out.println(Boolean.getBoolean(\"ON\") ? System.getProperty(\"N\") : \"\"); } }";
    let user = User::new();
    for (name, source) in [
        ("a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", N * ON * ONLINE_JUDGE); }"),
        ("a.rs", "fn main() { print!(\"{}\", if cfg!(all(ON, N = \"3\")) { 3 } else { 4 }) }"),
        ("a.java", java),
        ("a.py", "import os\nprint(os.environ['N'] * int(os.environ['ON']))"),
        ("a", "#!/bin/sh\necho $((N * ON))"),
    ] {
        user.write(name, source);
        user.gets("AC", &format!("{name} --time-limit 30s -DON -D N=3"));
        user.gets("WA", &format!("{name} --time-limit 30s -DON -D N=4"));
    }
    user.judge("stress a.c --reference cmd:cat --spec 'N: 1' -DON -DN=4").exits(1).says("-D ON -D N=4");
    user.judge("test a.c -D 'a b'").exits(2).says("NAME=VALUE");
}

#[test]
fn a_lone_rust_file_is_told_how_to_get_its_crate() {
    needs!("cargo");
    let user = User::new();
    user.write("a.rs", "use memchr::memchr;\nfn main() { println!(\"{}\", memchr(b'x', b\"abcx\").unwrap()); }");
    let said = user.judge("test a.rs").exits(1).stdout;
    let commands: Vec<&str> = said.lines().map(str::trim).skip_while(|line| !line.starts_with("cargo new")).collect();
    // The judge depends on that crate, so it is at hand.
    let mut shell = std::process::Command::new("sh");
    Ran::of(shell.args(["-ec", &commands[..2].join("\n")]).current_dir(user.path("")).env("CARGO_NET_OFFLINE", "true"))
        .exits(0);
    Ran::of(user.command(commands[2].strip_prefix("judge ").unwrap()).env("CARGO_NET_OFFLINE", "true")).exits(0);
}
