//! The build cache, and the language table of judge.toml.

use std::process::Stdio;

use super::user::{Judged, User, c};
use crate::support::{Ran, SUM};

fn printing_value(include: &str) -> String {
    format!("{include}\n#include <stdio.h>\nint main(void) {{ printf(\"%d\\n\", VALUE); }}\n")
}

fn configure(user: &User, rows: &str) {
    user.write("judge.toml", format!("version = 1\n{rows}\n"));
}

/// Makes C's compiler a script around gcc. It runs uncontained, so that it can leave traces.
fn wrap_gcc(user: &User, script: &str) {
    user.write("wrapper", format!("#!/bin/sh\ncase $1 in *version) exit;; esac\n{script}\n"));
    let build = "'-I', 'include', '-MD', '-MF', '{deps}', '{source}', '-o', '{out}/main'";
    configure(user, &format!("[languages.c]\nbuild = [{:?}, {build}]", user.path("wrapper")));
}

const WRAPPED: &str = "main.c --cases . --no-sandbox";

#[test]
fn a_build_is_reused_until_something_in_it_changes() {
    let user = User::new();
    wrap_gcc(&user, r#"printf x >>log; gcc "$@""#);
    user.write("main.c", SUM);
    user.gets("AC", WRAPPED);
    user.write("main.c", SUM);
    user.write("a.c", "another program");
    user.gets("AC", &format!("{WRAPPED} --time-limit 5s"));
    assert_eq!(user.read("log"), "x");
}

#[test]
fn an_edit_that_keeps_the_size_and_the_date_is_seen() {
    let user = User::new();
    configure(&user, "[languages.c]\nflags = ['-Ilibrary']");
    for (file, include) in [
        ("mine/main.c", ""),
        ("mine/value.h", "#include \"value.h\""),
        ("common/my value.h", "#include \"../common/my value.h\""),
        ("library/deep/my value.h", "#include <deep/my value.h>"),
    ] {
        for (value, verdict) in [(3, "AC"), (4, "WA")] {
            let definition = format!("#define VALUE {value}");
            user.write(file, &definition);
            user.write("mine/main.c", printing_value(if include.is_empty() { &definition } else { include }));
            std::fs::File::open(user.path(file)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
            user.gets(verdict, "mine/main.c --cases .");
        }
    }
}

#[test]
fn a_new_header_that_hides_another_is_seen() {
    let user = User::new();
    configure(&user, "[languages.c]\nflags = ['-Ifirst', '-I', 'second']");
    user.write("first/unrelated.h", "");
    user.write("second/my-lib/value.h", "#define VALUE 3");
    user.c_gets("AC", &printing_value("#include <my-lib/value.h>"), "--cases .");
    user.write("first/my-lib/value.h", "#define VALUE 4");
    user.gets("WA", "main.c --cases .");
}

#[test]
fn a_header_that_was_looked_for_is_seen_to_come() {
    let choice = |test| {
        format!("#define NAME <new.h>\n#if __has_include({test})\n#define VALUE 4\n#else\n#define VALUE 3\n#endif")
    };
    for (own, librarys) in [
        (choice("<new.h>"), String::new()),
        (choice("NAME"), String::new()),
        ("#include <old.h>".into(), choice("\"new.h\"")),
    ] {
        let user = User::new();
        configure(&user, "[languages.c]\ninclude = ['lib']");
        user.write("lib/old.h", librarys);
        user.c_gets("AC", &printing_value(&own), "--cases .");
        user.write("lib/new.h", "");
        user.gets("WA", "main.c --cases .");
    }
}

#[test]
fn the_cache_keeps_within_its_cap_and_loses_what_a_killed_judge_left() {
    let user = User::new();
    for (name, minutes) in [("newer", 1), ("older", 2), (".draft-killed", 0)] {
        user.write(&format!(".cache/v1/{name}/main"), "");
        let entry = user.path(&format!(".cache/v1/{name}"));
        std::fs::File::create(entry.join("main")).unwrap().set_len(1500 << 20).unwrap();
        let used = std::time::SystemTime::now() - std::time::Duration::from_secs(60 * minutes);
        std::fs::File::open(entry).unwrap().set_modified(used).unwrap();
    }
    let are_kept = || ["newer", "older", ".draft-killed"].map(|name| user.has(&format!(".cache/v1/{name}")));
    let other_judge = std::fs::File::open(user.path(".cache")).unwrap();
    other_judge.lock_shared().unwrap();
    user.c_gets("AC", SUM, "");
    assert_eq!(are_kept(), [true; 3]);
    other_judge.unlock().unwrap();
    user.c_gets("AC", &c(""), "");
    assert_eq!(are_kept(), [true, false, false]);
}

#[test]
fn a_library_is_linked_and_a_change_to_it_is_seen() {
    let user = User::new();
    configure(&user, "[languages.c]\nflags = ['-Llib', '-lvalue', '-DVALUE=value']");
    for (value, verdict) in [(3, "AC"), (4, "WA")] {
        let object = user.compile(&format!("int value = {value};"), "value.o", &["-c"]);
        std::fs::create_dir_all(user.path("lib")).unwrap();
        Ran::of(std::process::Command::new("ar").arg("rc").arg(user.path("lib/libvalue.a")).arg(object)).exits(0);
        user.c_gets(verdict, &printing_value("extern int value;"), "--cases .");
    }
}

#[test]
fn whatever_else_the_flags_name_is_seen_to_change() {
    for flags in ["'lib/value.o'", "'lib/value.c'", "'@lib/options'", "'-Llib', '-l:value.o'", "'-Wl,@lib/options'"] {
        let user = User::new();
        configure(&user, &format!("[languages.c]\nflags = ['-DVALUE=value', '-Ilib', {flags}]"));
        user.write("lib/value.c", "#include <value.h>\nint value = GIVEN;");
        user.write("lib/options", user.path("lib/value.o").to_str().unwrap());
        for (value, verdict) in [(3, "AC"), (4, "WA")] {
            user.write("lib/value.h", format!("#define GIVEN {value}"));
            user.compile(&format!("int value = {value};"), "lib/value.o", &["-c"]);
            user.c_gets(verdict, &printing_value("extern int value;"), "--cases .");
        }
    }
}

#[test]
fn a_program_in_several_files_is_linked_and_each_is_seen_to_change() {
    let user = User::new();
    user.write("class/kim/main.c", printing_value("int value(void);\n#define VALUE value()"));
    for (value, verdict) in [(3, "AC"), (4, "WA")] {
        user.write("class/kim/util.c", format!("int value(void) {{ return {value}; }}"));
        assert_eq!(user.gets(verdict, "class").json()["runs"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn changed_flags_and_a_changed_compiler_are_seen() {
    let user = User::new();
    user.write("main.c", printing_value(""));
    for (value, verdict) in [(3, "AC"), (4, "WA")] {
        configure(&user, &format!("[languages.c]\nflags = ['-DVALUE={value}']"));
        user.gets(verdict, "main.c --cases .");
        wrap_gcc(&user, &format!(r#"gcc -DVALUE={value} "$@""#));
        user.gets(verdict, WRAPPED);
    }
}

#[test]
fn a_file_that_is_saved_during_the_build_is_built_again() {
    for (file, include) in [("value.h", "#include \"value.h\""), ("include/my-value.h", "#include <my-value.h>")] {
        let user = User::new();
        wrap_gcc(&user, &format!(r#"gcc "$@"; grep -q 3 {file} || echo '#define VALUE 3' >{file}"#));
        user.write(file, "#define VALUE 4");
        user.write("main.c", printing_value(include));
        user.gets("AC", WRAPPED);
    }
}

#[test]
fn judges_that_build_at_the_same_time_all_pass() {
    let user = User::new();
    user.write("main.c", SUM);
    user.write("other.c", c(""));
    let start = |_| user.command("test main.c other.c").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    for judge in (0..6).map(start).collect::<Vec<_>>() {
        Ran::from(judge.wait_with_output().unwrap()).exits(0);
    }
    // For each program, its build and the list of its headers; and on Linux the warm runner.
    assert_eq!(user.cache_entries().len(), 4 + usize::from(cfg!(target_os = "linux")));
    user.assert_nothing_is_left();
}

#[test]
fn the_compiler_has_limits() {
    let user = User::new();
    for (body, words) in [
        ("ftruncate(creat(getenv(\"OUT\"), 0600), 600 << 20);", "the compiler printed more than"),
        ("for (int n = 0; n < 700; n++) if (!fork()) break; sleep(100);", "the compiler started more than 512"),
    ] {
        let compiler = user.compile(&c(body), "compiler", &[]);
        configure(&user, &format!("[languages.c]\nbuild = [{compiler:?}]\nenv = {{ OUT = '{{out}}/main' }}"));
        user.c_gets("CE", SUM, "--cases .").says(words);
        user.assert_nothing_is_left();
    }
}

#[test]
fn programs_are_linked_statically_unless_that_fails() {
    let user = User::new();
    let is_dynamic = "#include <sys/auxv.h>\n#define VALUE (getauxval(AT_BASE) ? 3 : 4)";
    let can_be_static = std::process::Command::new("gcc").arg("-print-file-name=libc.a").output().unwrap();
    user.c_gets(if can_be_static.stdout.starts_with(b"/") { "WA" } else { "AC" }, &printing_value(is_dynamic), "");
    configure(&user, "[languages.c]\nstatic-flags = ['-static', '-lno-such-library']");
    user.gets("AC", "main.c --cases .");
}

#[test]
fn judge_toml_adds_a_language_or_takes_over_an_extension() {
    let user = User::new();
    configure(
        &user,
        "[languages.shell]\nextensions = ['bsh', 'py']\nbuild = ['sh', '-n', '{source}']\nrun = ['sh', '{source}']",
    );
    for name in ["main.bsh", "main.py"] {
        user.write(name, "read a b; echo $((a + b))");
        assert!(user.gets("AC", &format!("{name} --cases .")).number("cpu_ms") > 0.0);
    }
    user.write("main.bsh", "if");
    user.gets("CE", "main.bsh --cases .");
}

#[test]
fn a_compiler_can_keep_a_cache_of_its_own() {
    let user = User::new();
    let build = r#"['sh', '-c', 'echo >>"$KEPT/builds"; wc -l <"$KEPT/builds" >"$0/count"', '{out}']"#;
    let row = format!("build = {build}\nrun = ['cat', '{{out}}/count']\nenv = {{ KEPT = '{{cache}}' }}");
    configure(&user, &format!("[languages.c]\n{row}"));
    for (source, verdict) in [("first", "WA"), ("second", "WA"), ("third", "AC")] {
        user.c_gets(verdict, source, "--cases .");
    }
}

#[test]
fn a_mistake_in_a_row_is_named() {
    let user = User::new();
    for (row, words) in [
        ("[languages.zig]\nrun = ['zig']", "needs `extensions`"),
        ("[languages.zig]\nextensions = ['zig']", "needs `run`"),
        ("[languages.c]\nrun = ['{outt}/main']", "Did you mean `out`?"),
        ("[languages.c]\nenv = { HEAP = '{heap-mib}' }", "{heap-mib} in `env`, where it has no value"),
        ("[languages.c]\nflag = []", "Did you mean `flags`?"),
    ] {
        configure(&user, row);
        user.judge("doctor").exits(2).says("judge.toml").says(words);
    }
}
