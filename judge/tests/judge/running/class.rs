//! Students are kept apart, and each has a row and a page.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use super::user::{User, c, c_with, needs_containment};
use crate::support::{SUM, needs};

fn class(files: &[(&str, &str)]) -> User {
    let user = User::new();
    files.iter().for_each(|(name, text)| user.write(&format!("class/{name}"), text));
    user
}

/// Each row's name and verdict.
fn rows(user: &User, args: &str) -> String {
    let report = user.judge(&format!("test {args} --cases . --time-limit 30s --json -")).json();
    let row = |run: &serde_json::Value| format!("{} {}", run["submission"], run["verdict"]).replace('"', "");
    report["runs"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn in_a_flat_folder_none_uses_anothers_program() {
    needs_containment!();
    needs!("python3", "node", "javac", "rustc");
    let java = |name, body| format!("class {name} {{ public static void main(String[] a) {{ {body} }} }}");
    for (extension, own, borrowed, verdict) in [
        ("c", SUM, "#include \"Ann.c\"", "CE"),
        ("py", "def solve():\n    print(3)\nsolve()", "import Ann", "RE"),
        ("js", "console.log(3)", "require('./Ann.js')", "RE"),
        ("rs", "pub fn main() { print!(\"3\") }", "mod Ann;\nfn main() { Ann::main() }", "CE"),
        ("java", &java("Ann", "System.out.println(3);"), &java("Bob", "Ann.main(a);"), "CE"),
    ] {
        let user = class(&[(&format!("Ann.{extension}"), own), (&format!("Bob.{extension}"), borrowed)]);
        assert_eq!(rows(&user, "class"), format!("Ann.{extension} AC, Bob.{extension} {verdict}"));
        let [ann, bob] = ["Ann", "Bob"].map(|name| format!("class/{name}.{extension}"));
        assert_eq!(rows(&user, &format!("{ann} {bob}")), format!("{ann} AC, {bob} {verdict}"));
    }
}

#[test]
fn a_folder_is_its_students_and_a_library_is_nobodys() {
    needs_containment!();
    needs!("python3");
    let import = |module| {
        format!("import os, sys\nsys.path.append(os.path.dirname(__file__) + '/..')\nimport {module}\nprint(3)")
    };
    let user = class(&[
        ("ann/work.h", ""),
        ("ann/main.c", &c_with("#include \"work.h\"", "")),
        ("bob/main.c", &c_with("#include \"../ann/work.h\"", "")),
        ("cho/main.c", &c_with("#include \"../lib/shared.h\"", "")),
        ("dan/helper.py", ""),
        ("dan/main.py", "import helper\nprint(3)"),
        ("eve/main.py", &import("dan.helper")),
        ("fay/main.py", &import("modules.shared")),
        ("lib/shared.h", ""),
        ("modules/shared.py", ""),
        ("modules/unused.py", ""),
    ]);
    let expected = "ann/main.c AC, bob/main.c CE, cho/main.c AC, dan/main.py AC, eve/main.py RE, fay/main.py AC";
    assert_eq!(rows(&user, "class"), expected);
    assert_eq!(rows(&user, "class/ann class/bob"), "class/ann/main.c AC, class/bob/main.c CE");

    // Nor does a search path around the class open the way, or a build that was made alone.
    user.write("judge.toml", "[languages.c]\ninclude = ['class', 'class/lib']");
    user.write("class/lib/example.c", SUM);
    user.write("class/bob/main.c", c_with("#include <ann/work.h>", ""));
    user.gets("AC", "class/bob/main.c --cases .");
    assert_eq!(rows(&user, "class"), expected);
}

#[test]
fn a_classmates_file_does_not_hide_a_standard_module() {
    needs!("python3");
    let user = class(&[
        ("lee.py", "import heapq, shared\nprint(3)"),
        ("heapq.py", "parks_own_work = int(input())"),
        ("shared.py", "def twice(n):\n    print(2 * n)"),
    ]);
    assert_eq!(rows(&user, "class --feedback pages"), "heapq.py RE, lee.py AC");
    assert!(!user.read("pages/lee.py.html").contains("parks_own_work"));
}

#[test]
fn a_link_to_anothers_work_is_no_work() {
    let user = class(&[("ann/main.c", SUM), ("bob/notes.md", "")]);
    symlink("../ann/main.c", user.path("class/bob/main.c")).unwrap();
    symlink("ann", user.path("class/cho")).unwrap();
    assert_eq!(rows(&user, "class"), "ann/main.c AC, bob/main.c CE, cho/main.c CE");
}

#[test]
fn a_cargo_package_in_a_class_needs_no_sandbox() {
    needs!("cargo");
    let user = class(&[
        ("kim/main.c", SUM),
        ("lee/Cargo.toml", "[package]\nname = 'sum'\nedition = '2021'\n[workspace]\n"),
        ("lee/build.rs", "fn main() { std::fs::write(\"canary\", \"\").unwrap() }"),
        ("lee/src/main.rs", "fn main() { println!(\"3\") }"),
    ]);
    user.judge("test class").exits(2).says("--no-sandbox").says("kim/main.c");
    assert!(!user.has("class/lee/canary"));
    assert_eq!(rows(&user, "class --no-sandbox"), "kim/main.c AC, lee AC");
    assert!(user.has("class/lee/canary"));
}

#[test]
fn names_from_a_windows_archive_are_read_and_told_apart() {
    let user = class(&[("김철수.c", SUM)]);
    for name in ["김철수.c", "이영희.c"] {
        let name = encoding_rs::EUC_KR.encode(name).0;
        fs::write(user.path("class").join(OsStr::from_bytes(&name)), c("return 1;")).unwrap();
    }
    assert_eq!(rows(&user, "class --feedback pages"), "김철수.c AC, 이영희.c RE, 김철수.c (2) RE");
    assert_eq!(fs::read_dir(user.path("pages")).unwrap().count(), 3);
}

#[test]
fn one_who_sent_no_source_has_a_row_and_a_page() {
    let user =
        class(&[("ann/main.c", SUM), ("bob/answer.docx", ""), ("ann.zip", ""), ("cho.zip", ""), ("README.txt", "")]);
    fs::create_dir(user.path("class/dan")).unwrap();
    assert_eq!(rows(&user, "class --feedback pages"), "ann/main.c AC, bob CE, cho.zip CE, dan CE");
    assert!(user.read("pages/bob.html").contains("holds no source file"));
    assert_eq!(rows(&user, "class/ann class/bob"), "class/ann/main.c AC, class/bob CE");
    user.write("class/ann/essay.pdf", "");
    assert_eq!(rows(&user, "class/ann"), "main.c AC");
}

#[test]
fn a_rounds_folders_of_cases_and_its_logs_are_no_students() {
    let user = User::new();
    user.write("judge.toml", "[problems.a-add]\nfolder = 'a-add'\n[problems.b-add]\nfolder = 'b-add'");
    for (letter, name) in [("a", "a-add"), ("b", "b-add")] {
        for (file, text) in [("sample/1.in", "1 2"), ("sample/1.ans", "3"), ("page.pdf", "")] {
            user.write(&format!("{name}/{file}"), text);
        }
        user.write(&format!("{letter}.c"), SUM);
    }
    user.write("log", "");
    user.judge("test .").exits(0).never_says("no row");
}
