//! A program that fails only because of how it is run gets a note, and following the note works.

use super::user::{User, c, c_with, needs_containment};
use crate::support::needs;

#[test]
fn a_program_that_opens_its_own_files_is_told_the_exact_flags() {
    needs!("g++", "python3", "javac");
    let flags = "--input-file cow.in --output-file cow.out";
    let java = r#"import java.io.*;
        class Main { public static void main(String[] words) throws IOException {
            BufferedReader in = new BufferedReader(new FileReader("cow.in"));
            PrintWriter out = new PrintWriter(new BufferedWriter(new FileWriter("cow.out")));
            out.println(in.readLine().length()); out.close(); } }"#;
    let cpp = "#include <fstream>\nstd::ifstream in(\"cow.in\"); std::ofstream out(\"cow.out\");\n\
               int main() { int a = 0, b = 0; in >> a >> b; out << a + b; }";
    for (name, source) in [
        ("main.c", &c(r#"freopen("cow.in", "r", stdin); freopen("cow.out", "w", stdout);"#)[..]),
        ("main.cpp", cpp),
        ("main.py", "with open('cow.in') as f, open('cow.out', 'w') as out: print(len(f.read().strip()), file=out)"),
        ("Main.java", java),
    ] {
        let user = User::new();
        user.write(name, source);
        user.judge(&format!("test {name} --time-limit 20s")).exits(1).says(flags).never_says("--no-sandbox");
        user.gets("AC", &format!("{name} --time-limit 20s {flags}"));
    }
}

#[test]
fn a_word_in_the_source_is_not_blamed_for_a_plain_mistake() {
    needs!("python3");
    let user = User::new();
    let guarded = r#"if (fopen("a.inp", "r")) freopen("a.inp", "r", stdin); system("cls"); getchar();"#;
    for (name, source, verdict) in [
        ("a.py", "import io\nio.BytesIO().truncate(0)\nprint(4)", "WA"),
        ("b.py", "import os\nif os.path.exists('input.txt'): open('input.txt')\nprint(input())", "WA"),
        ("c.c", &c(&format!("{guarded} puts(\"4\");")), "WA"),
        ("d.c", &c(&format!("{guarded} abort();")), "RE"),
    ] {
        user.write(name, source);
        user.gets(verdict, name).never_says("--no-sandbox").never_says("--input-file");
    }
}

#[test]
fn habits_from_other_judges_and_from_home_just_work() {
    needs!("python3", "node", "g++");
    let user = User::new();
    user.write("mylib/arith.py", "def add(a, b): return a + b");
    let above = "import os, sys\nsys.path.append(os.path.join(os.path.dirname(__file__), '..'))";
    for (name, source) in [
        ("a.js", "console.log(require('fs').readFileSync('./dev/stdin', 'utf8').trim().length)"),
        ("verify/a.py", &format!("{above}\nfrom mylib.arith import add\nprint(add(1, 2))")),
        ("17.cpp", "#include <iostream>\nchar s[9];\nint main() { std::cin >> (s + 1); std::cout << s[1] - '1' + 3; }"),
        ("14.cpp", "#include <iostream>\nusing namespace std;\nint size = 3;\nint main() { cout << size; }"),
    ] {
        user.write(name, source);
        user.gets("AC", &format!("{name} --cases . --time-limit 30s"));
    }
    user.write("judge.toml", "[languages.cpp]\nflags = ['-std=gnu++20']");
    user.gets("CE", "17.cpp --cases .");
}

#[test]
fn a_temporary_file_needs_no_sandbox() {
    needs_containment!();
    needs!("python3");
    let user = User::new();
    user.write("main.py", "import tempfile\ntempfile.TemporaryFile()\nprint(3)");
    user.gets("RE", "main.py").says("--no-sandbox");
    user.gets("AC", "main.py --no-sandbox");
}

#[test]
fn a_table_beside_the_source_needs_a_command() {
    needs!("python3");
    let user = User::new();
    user.write("table.dat", "3");
    user.write("mine.py", "print(open('table.dat').read())");
    user.gets("RE", "mine.py").says("runs in an empty folder").says("'cmd:python3 mine.py'").never_says("--input-file");
    user.gets("AC", "'cmd:python3 mine.py' --no-sandbox");
}

#[test]
fn a_static_array_too_large_to_load_is_blamed() {
    let source = c_with("volatile char table[1L << 46];", "table[1] = 1;");
    User::new().c_gets("RE", &source, "").says("its static arrays take 65536 GiB");
}

#[test]
fn the_encoding_that_was_assumed_is_named() {
    needs!("python3");
    let user = User::new();
    for (encoding, name, word) in [(encoding_rs::GBK, "GBK", "两个数"), (encoding_rs::SHIFT_JIS, "Shift_JIS", "ふたつ")]
    {
        user.write("main.py", encoding.encode(&format!("print(len('{word}'))")).0);
        user.gets("AC", "main.py").says(&format!("was read as {name}"));
    }
}
