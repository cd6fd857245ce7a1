//! Precompiled headers make a build quicker, and never change what it means.

use std::fs::{self, File};
use std::path::PathBuf;

use super::user::User;
use crate::support::needs;

/// In place of a header that takes seconds. It is found by the name of one.
const LIBRARY: &str = r#"#pragma once
#include <cassert>
#include <cstdio>
#include <string>
#ifndef WIDTH
#define WIDTH 1
#endif
#undef TAKEN_BACK
inline int width() { return WIDTH; }
struct Pair { char tag; int value; };
"#;

fn with_library() -> User {
    let user = User::new();
    user.write("lib/atcoder/all", LIBRARY);
    user.write("judge.toml", "precompile = true\n[languages.cpp]\ninclude = ['lib']");
    user
}

/// Waits for the work in the background, which holds this lock, and lists what it has made.
fn entries(user: &User) -> Vec<PathBuf> {
    let folder = user.path(".cache/precompiled");
    File::open(folder.join(".lock")).iter().for_each(|lock| lock.lock().unwrap());
    let all = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    all.filter(|entry| !entry.ends_with(".lock") && fs::read_dir(entry).unwrap().next().is_some()).collect()
}

fn was_used(user: &User) -> bool {
    entries(user).iter().any(|entry| entry.join("seal").exists())
}

fn printing(first_lines: &str, value: &str) -> String {
    format!("{first_lines}\n#include <atcoder/all>\nint main() {{ printf(\"%d\", (int)({value})); }}\n")
}

#[test]
fn cpp_means_the_same_whatever_comes_before_the_include() {
    needs!("g++");
    let taken_back = "\n#ifdef TAKEN_BACK\n0\n#else\n3\n#endif\n";
    for (first_lines, value, is_precompiled) in [
        ("// two\n// lines", "__LINE__ - 1", true),
        ("", "std::string(__FILE__) == \"./main.cpp\" ? 3 : 0", true),
        ("#define WIDTH 3", "width()", true),
        ("#ifndef ONLINE_JUDGE\n#define WIDTH 7\n#endif", "width() + 2", true),
        ("#include <cassert>\n#define NDEBUG", "(assert(false), 3)", true),
        ("#define TAKEN_BACK", taken_back, true),
        ("#pragma GCC optimize(\"O3\")\n#define WIDTH 3", "width()", true),
        ("#pragma pack(1)", "sizeof(Pair) - 2", false),
        ("constexpr int WIDTH = 3;\n#define WIDTH WIDTH", "width()", false),
    ] {
        let user = with_library();
        for edit in ["", "// edited"] {
            user.write("main.cpp", printing(first_lines, value) + edit);
            user.gets("AC", "main.cpp --cases .");
            assert_eq!(entries(&user).len(), usize::from(is_precompiled), "{first_lines}");
        }
        assert_eq!(was_used(&user), is_precompiled);
    }
}

#[test]
fn a_cpp_build_really_reads_the_precompiled_header_and_survives_a_damaged_one() {
    needs!("g++");
    let user = with_library();
    user.write("main.cpp", printing("#define WIDTH 3", "width()"));
    user.gets("AC", "main.cpp --cases .");
    let entry = entries(&user).remove(0);
    let (header, text) = (entry.join("preamble.h"), fs::read(entry.join("preamble.h")).unwrap());
    user.write("main.cpp", printing("#define WIDTH 3", "+width()"));
    user.gets("AC", "main.cpp --cases .");

    // With this in its place, only the precompiled form could give 3.
    fs::write(&header, "#include <cstdio>\nint width() { return 4; }").unwrap();
    user.write("main.cpp", printing("#define WIDTH 3", "0 + width()"));
    user.gets("AC", "main.cpp --cases .");

    fs::write(&header, text).unwrap();
    File::options().write(true).open(entry.join("preamble.h.gch")).unwrap().set_len(9999).unwrap();
    user.write("main.cpp", printing("#define WIDTH 3", "1 * width()"));
    user.gets("AC", "main.cpp --cases .");

    user.write("main.cpp", printing("#define WIDTH 3", "missing"));
    user.gets("CE", "main.cpp --cases .").says("main.cpp:3:").never_says("stdin");
}

#[test]
fn a_changed_cpp_header_or_flag_is_seen() {
    needs!("g++");
    let user = with_library();
    user.write("testlib.h", "#define MORE 2");
    for (edit, file, text, flags, verdict) in [
        (0, "testlib.h", "#define MORE 2".into(), "", "AC"),
        (1, "testlib.h", "#define MORE 2".into(), "", "AC"),
        (1, "lib/atcoder/all", LIBRARY.replace("WIDTH 1", "WIDTH 5"), "", "WA"),
        (1, "testlib.h", "#define MORE -2".to_owned(), "", "AC"),
        (1, "testlib.h", "#define MORE -2".to_owned(), "-D WIDTH=9", "WA"),
    ] {
        if user.read(file) != text {
            user.write(file, text);
        }
        user.write("main.cpp", printing("#include \"testlib.h\"", &format!("width() + MORE + 0 * {edit}")));
        user.gets(verdict, &format!("main.cpp --cases . {flags}"));
        assert!(!entries(&user).is_empty());
    }
}

#[test]
fn cpp_headers_keep_to_their_cap() {
    needs!("g++");
    for (cap, count) in [("false", 0), ("'100k'", 0), ("'300MiB'", 1), ("'2GiB'", 2)] {
        let user = with_library();
        user.write("judge.toml", user.read("judge.toml").replace("true", cap));
        for name in ["A", "B"] {
            user.write("main.cpp", printing(&format!("#define {name}"), "3"));
            user.gets("AC", "main.cpp --cases .");
            entries(&user);
        }
        assert_eq!(entries(&user).len(), count, "{cap}");
    }
}

#[test]
fn the_run_that_first_wants_it_does_not_wait() {
    let user = User::new();
    // It ends once the test has opened the gate, or after a minute.
    let slow = format!(
        "['/bin/sh', '-c', 'for n in $(seq 600); do test -e \"$0\" && exit; sleep 0.1; done', {:?}]",
        user.path("gate")
    );
    let row = format!("precompile = {{ sample = '', file = 'sample', build = {slow}, flags = ['-DVALUE=4'] }}");
    user.write("judge.toml", format!("precompile = true\n[languages.c]\n{row}"));
    let source =
        "#include <stdio.h>\n#ifndef VALUE\n#define VALUE 3\n#endif\nint main(void) { printf(\"%d\", VALUE); }";
    user.c_gets("AC", source, "--cases .");
    assert!(File::open(user.path(".cache/precompiled/.lock")).unwrap().try_lock().is_err());
    user.write("gate", "");
    assert_eq!(entries(&user).len(), 1);
    user.c_gets("WA", &format!("{source}\n"), "--cases .");
}

#[test]
fn java_builds_the_same_with_or_without_its_archive() {
    needs!("javac");
    let user = with_library();
    for (value, verdict) in [("3", "AC"), ("4", "WA"), ("three", "CE")] {
        user.write(
            "a.java",
            format!("class A {{ public static void main(String[] a) {{ System.out.println({value}); }} }}"),
        );
        user.gets(verdict, "a.java --cases . --time-limit 20s").never_says("jsa");
        entries(&user);
    }
}
