//! Source files as people really save, name and split them.

use super::user::{User, c, needs_containment};
use crate::support::{Ran, SUM, needs};

const FOLDER: &str = "백준/포탑 부수기";

fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn with_bom(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").into()
}

/// Judges a program and its module, with CRLF and a Korean comment, in each encoding of Windows.
fn passes_however_saved(comment: &str, files: [(&str, &str); 2]) {
    let user = User::new();
    for [main, module] in [[with_bom, cp949], [cp949, utf16], [utf16, with_bom]] {
        for ((name, text), save) in files.into_iter().zip([main, module]) {
            user.write(
                &format!("{FOLDER}/{name}"),
                save(&format!("{comment} 두 수의 합\n{text}\n").replace('\n', "\r\n")),
            );
        }
        user.gets("AC", &format!("'{FOLDER}/{}' --time-limit 20s", files[0].0));
    }
}

#[test]
fn c_with_a_header() {
    let main = "#include \"lib/my sum.h\"\n#ifdef ONLINE_JUDGE\nint main(void) { answer(); }\n#endif";
    passes_however_saved(
        "//",
        [("내 풀이.c", main), ("lib/my sum.h", "#include <stdio.h>\nvoid answer(void) { puts(\"3\"); }")],
    );
}

#[test]
fn cpp_with_a_header() {
    needs!("g++");
    let main =
        "#include <cstdio>\n#include \"sum.hpp\"\n#ifdef ONLINE_JUDGE\nint main() { printf(\"%d\", sum); }\n#endif";
    passes_however_saved("//", [("내 풀이.cc", main), ("sum.hpp", "constexpr auto sum = 3;")]);
}

#[test]
fn rust_with_a_module() {
    needs!("rustc");
    let main = "mod sum;\n#[cfg(ONLINE_JUDGE)]\nfn main() { println!(\"{}\", sum::SUM) }";
    passes_however_saved("//", [("내 풀이.rs", main), ("sum/mod.rs", "pub const SUM: u8 = 3;")]);
}

#[test]
fn java_with_a_package_and_a_sibling_class() {
    needs!("javac");
    let main = "package week1.day2;\npublic class 포탑 { public static void main(String[] args) {\n\
                if (Boolean.getBoolean(\"ONLINE_JUDGE\")) System.out.println(Sum.SUM); } }";
    passes_however_saved(
        "//",
        [("내 풀이.java", main), ("Sum.java", "package week1.day2;\nclass Sum { static int SUM = 3; }")],
    );
}

#[test]
fn java_with_a_class_from_another_package() {
    needs!("javac");
    let user = User::new();
    let main = "public static void main(String[] args) { System.out.println(util.Sum.SUM); }";
    user.write("src/app/A.java", format!("package app; class Unused {{}} class Solution {{ {main} }}"));
    user.write("src/util/Sum.java", "package util; public class Sum { public static int SUM = 3; }");
    user.gets("AC", "src/app/A.java --time-limit 20s");
    user.write("src/util/Sum.java", "package util; public class Sum { public static int SUM = three; }");
    user.gets("CE", "src/app/A.java").says("util/Sum.java:1").never_says(".cache");
}

#[test]
fn python_with_a_package() {
    needs!("python3");
    let main = "import os\nfrom lib.sum import SUM\nif os.environ['ONLINE_JUDGE']: print(SUM)";
    passes_however_saved("#", [("내 풀이.py", main), ("lib/sum.py", "SUM = len('하나둘')")]);
}

#[test]
fn javascript_with_a_module() {
    needs!("node");
    let main = "if (process.env.ONLINE_JUDGE) console.log(require('./my-sum'));";
    passes_however_saved("//", [("내 풀이.js", main), ("my-sum.js", "module.exports = 3;")]);
}

#[test]
fn a_syntax_error_in_a_script_is_ce() {
    needs!("python3", "node");
    let user = User::new();
    for name in ["main.py", "main.js"] {
        user.write(name, "print(3))\n");
        user.gets("CE", name).says("SyntaxError").says(name);
    }
}

#[test]
fn a_cargo_package_is_built_outside_its_folder() {
    needs!("cargo");
    let user = User::new();
    user.write("내 풀이/Cargo.toml", "[package]\nname = 'sum'\nedition = '2021'\n[workspace]\n");
    for (body, verdict) in [
        (r#"println!("3")"#, "AC"),
        (r#"println!("{:?}", std::hint::black_box(vec![1u8; 1 << 60]).pop())"#, "MLE"),
        ("missing()", "CE"),
    ] {
        user.write("내 풀이/src/main.rs", format!("fn main() {{ {body} }}"));
        user.gets(verdict, "'내 풀이'");
    }
    assert!(!user.has("내 풀이/target"));
}

#[test]
fn a_file_named_like_a_flag_or_a_placeholder_is_a_file() {
    let user = User::new();
    for name in ["-o.c", "{out} $(x) 'y'.c"] {
        user.write(name, SUM);
        Ran::of(user.command("test --").arg(name)).exits(0);
    }
}

#[test]
fn opening_input_txt_earns_a_hint_unless_only_local_builds_do_it() {
    let user = User::new();
    let open = r#"if (!freopen("input.txt", "r", stdin)) return 1;"#;
    user.c_gets("RE", &c(open), "").says("names input.txt").says("--input-file");
    user.gets("AC", "main.c --input-file input.txt");
    user.c_gets("RE", &c(&format!("#ifndef ONLINE_JUDGE\n{open}\n#endif\nreturn 1;")), "").never_says("input.txt");
    user.gets("RE", "'cmd:cat input.txt'").says("--input-file");
}

#[test]
fn a_program_that_writes_output_txt_when_it_can_cannot() {
    needs_containment!();
    let user = User::new();
    user.c_gets("AC", &c(r#"if (fopen("output.txt", "w")) freopen("output.txt", "w", stdout);"#), "");
    user.gets("AC", "main.c --output-file output.txt");
}

#[test]
fn each_case_gets_fresh_input_and_output_files() {
    let user = User::new();
    user.write("2.in", "20 30\n");
    user.write("2.ans", "50\n");
    let body =
        r#"int a, b; fscanf(fopen("sum.in", "r"), "%d %d", &a, &b); fprintf(fopen("sum.out", "a"), "%d", a + b);"#;
    let files = "--input-file sum.in --output-file sum.out -j 1";
    user.c_gets("AC", &c(body), files);
    user.gets("AC", &format!("main.c {files} --no-sandbox"));
    user.c_gets("WA", SUM, files).says("the answer belongs in sum.out");
    assert!(!user.has("sum.out"));
}

#[test]
fn a_languages_limits_beat_the_problems_and_typed_ones_beat_both() {
    let user = User::new();
    let limits = "{ time = '3s', memory = '16MiB', c = { memory = '64MiB' } }";
    user.write("judge.toml", format!("version = 1\n[problems.sum]\nlimits = {limits}\n"));
    user.write("cases/sum/1.in", "");
    user.write("cases/sum/1.ans", "3");
    let source = c("static volatile char bytes[32 << 20]; for (int at = 0; at < 32 << 20; at += 4096) bytes[at] = 1;");
    assert_eq!(user.c_gets("AC", &source, "-p sum").json()["runs"][0]["time_limit_ms"], 3000.0);
    user.gets("MLE", "main.c -p sum --memory-limit 24MiB").says("24 MiB");
    user.compile(&source, "built", &[]);
    user.gets("MLE", "built -p sum").says("16 MiB");
}

#[test]
fn the_sanitizers_findings_are_shown() {
    let user = User::new();
    let sanitized = |verdict, body| user.c_gets(verdict, &c(body), "--sanitize --time-limit 20s --memory-limit 128MiB");
    sanitized("RE", "int *volatile few = malloc(8); if (few[2] == 7) puts(\"7\");")
        .says("heap-buffer-overflow")
        .says("main.c:");
    user.gets("AC", "main.c");
    sanitized("RE", "volatile int most = 2147483647; most += 1;").says("signed integer overflow");
    // Neither a leak nor the sanitizer's hoard of freed memory is the program's fault.
    sanitized("AC", "char *volatile it = malloc(9); for (int n = 0; n < 3000; n++) free(it = calloc(1, 1 << 16));");
}

#[test]
fn a_missing_toolchain_is_exit_2_with_what_to_install() {
    let user = User::new();
    user.write("Main.java", "");
    Ran::of(user.command("test Main.java").env("PATH", "")).exits(2).says("needs `javac`").says("default-jdk");
    Ran::of(user.command("doctor").env("PATH", "")).exits(0).says("missing  Java needs `javac`");
}

#[test]
fn doctor_names_the_toolchains_and_the_containment() {
    let gcc = which::which("gcc").unwrap();
    User::new()
        .judge("doctor")
        .exits(0)
        .never_says("FAILS")
        .says(&format!("({})", gcc.display()))
        .says("Landlock")
        .says("seccomp");
}
