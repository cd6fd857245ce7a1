//! The build cache, and the language table of judge.toml.

use std::process::Stdio;

use super::desk::{Desk, Judged, c};
use crate::support::{Ran, SUM};

fn printing_value(include: &str) -> String {
    format!("{include}\n#include <stdio.h>\nint main(void) {{ printf(\"%d\\n\", VALUE); }}\n")
}

fn configure(desk: &Desk, rows: &str) {
    desk.write("judge.toml", format!("version = 1\n{rows}\n"));
}

/// Makes C's compiler a script around gcc. It runs uncontained, so that it can leave traces.
fn wrap_gcc(desk: &Desk, script: &str) {
    desk.write("wrapper", format!("#!/bin/sh\ncase $1 in *version) exit;; esac\n{script}\n"));
    let build = "'-I', 'include', '-MD', '-MF', '{deps}', '{source}', '-o', '{out}/main'";
    configure(desk, &format!("[languages.c]\nbuild = [{:?}, {build}]", desk.path("wrapper")));
}

const WRAPPED: &str = "main.c --cases . --no-sandbox";

#[test]
fn a_build_is_reused_until_something_in_it_changes() {
    let desk = Desk::new();
    wrap_gcc(&desk, r#"printf x >>log; gcc "$@""#);
    desk.write("main.c", SUM);
    desk.gets("AC", WRAPPED);
    desk.write("main.c", SUM);
    desk.write("a.c", "another program");
    desk.gets("AC", &format!("{WRAPPED} --time-limit 5s"));
    assert_eq!(desk.read("log"), "x");
}

#[test]
fn an_edit_that_keeps_the_size_and_the_date_is_seen() {
    let desk = Desk::new();
    configure(&desk, "[languages.c]\nflags = ['-Ilibrary']");
    for (file, include) in [
        ("mine/main.c", ""),
        ("mine/value.h", "#include \"value.h\""),
        ("common/my value.h", "#include \"../common/my value.h\""),
        ("library/deep/my value.h", "#include <deep/my value.h>"),
    ] {
        for (value, verdict) in [(3, "AC"), (4, "WA")] {
            let definition = format!("#define VALUE {value}");
            desk.write(file, &definition);
            desk.write("mine/main.c", printing_value(if include.is_empty() { &definition } else { include }));
            std::fs::File::open(desk.path(file)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
            desk.gets(verdict, "mine/main.c --cases .");
        }
    }
}

#[test]
fn a_new_header_that_hides_another_is_seen() {
    let desk = Desk::new();
    configure(&desk, "[languages.c]\nflags = ['-Ifirst', '-I', 'second']");
    desk.write("first/unrelated.h", "");
    desk.write("second/my-lib/value.h", "#define VALUE 3");
    desk.c_gets("AC", &printing_value("#include <my-lib/value.h>"), "--cases .");
    desk.write("first/my-lib/value.h", "#define VALUE 4");
    desk.gets("WA", "main.c --cases .");
}

#[test]
fn a_library_is_linked_and_a_change_to_it_is_seen() {
    let desk = Desk::new();
    configure(&desk, "[languages.c]\nflags = ['-Llib', '-lvalue', '-DVALUE=value']");
    for (value, verdict) in [(3, "AC"), (4, "WA")] {
        let object = desk.compile(&format!("int value = {value};"), "value.o", &["-c"]);
        std::fs::create_dir_all(desk.path("lib")).unwrap();
        Ran::of(std::process::Command::new("ar").arg("rc").arg(desk.path("lib/libvalue.a")).arg(object)).exits(0);
        desk.c_gets(verdict, &printing_value("extern int value;"), "--cases .");
    }
}

#[test]
fn changed_flags_and_a_changed_compiler_are_seen() {
    let desk = Desk::new();
    desk.write("main.c", printing_value(""));
    for (value, verdict) in [(3, "AC"), (4, "WA")] {
        configure(&desk, &format!("[languages.c]\nflags = ['-DVALUE={value}']"));
        desk.gets(verdict, "main.c --cases .");
        wrap_gcc(&desk, &format!(r#"gcc -DVALUE={value} "$@""#));
        desk.gets(verdict, WRAPPED);
    }
}

#[test]
fn a_file_that_is_saved_during_the_build_is_built_again() {
    for (file, include) in [("value.h", "#include \"value.h\""), ("include/my-value.h", "#include <my-value.h>")] {
        let desk = Desk::new();
        wrap_gcc(&desk, &format!(r#"gcc "$@"; grep -q 3 {file} || echo '#define VALUE 3' >{file}"#));
        desk.write(file, "#define VALUE 4");
        desk.write("main.c", printing_value(include));
        desk.gets("AC", WRAPPED);
    }
}

#[test]
fn judges_that_build_at_the_same_time_all_pass() {
    let desk = Desk::new();
    desk.write("main.c", SUM);
    desk.write("other.c", c(""));
    let start = |_| desk.command("test main.c other.c").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    for judge in (0..6).map(start).collect::<Vec<_>>() {
        Ran::from(judge.wait_with_output().unwrap()).exits(0);
    }
    // For each program, its build and the list of its headers.
    assert_eq!(desk.cache_entries().len(), 4);
    desk.assert_nothing_is_left();
}

#[test]
fn the_compiler_has_limits() {
    let desk = Desk::new();
    for (body, words) in [
        ("ftruncate(creat(getenv(\"OUT\"), 0600), 600 << 20);", "the compiler printed more than"),
        ("for (int n = 0; n < 700; n++) if (!fork()) break; sleep(100);", "the compiler started more than 512"),
    ] {
        let compiler = desk.compile(&c(body), "compiler", &[]);
        configure(&desk, &format!("[languages.c]\nbuild = [{compiler:?}]\nenv = {{ OUT = '{{out}}/main' }}"));
        desk.c_gets("CE", SUM, "--cases .").says(words);
        desk.assert_nothing_is_left();
    }
}

#[test]
fn programs_are_linked_statically_unless_that_fails() {
    let desk = Desk::new();
    let is_dynamic = "#include <sys/auxv.h>\n#define VALUE (getauxval(AT_BASE) ? 3 : 4)";
    let can_be_static = std::process::Command::new("gcc").arg("-print-file-name=libc.a").output().unwrap();
    desk.c_gets(if can_be_static.stdout.starts_with(b"/") { "WA" } else { "AC" }, &printing_value(is_dynamic), "");
    configure(&desk, "[languages.c]\nstatic-flags = ['-static', '-lno-such-library']");
    desk.gets("AC", "main.c --cases .");
}

#[test]
fn judge_toml_adds_a_language_or_takes_over_an_extension() {
    let desk = Desk::new();
    configure(
        &desk,
        "[languages.shell]\nextensions = ['bsh', 'py']\nbuild = ['sh', '-n', '{source}']\nrun = ['sh', '{source}']",
    );
    for name in ["main.bsh", "main.py"] {
        desk.write(name, "read a b; echo $((a + b))");
        assert!(desk.gets("AC", &format!("{name} --cases .")).number("cpu_ms") > 0.0);
    }
    desk.write("main.bsh", "if");
    desk.gets("CE", "main.bsh --cases .");
}

#[test]
fn a_compiler_can_keep_a_cache_of_its_own() {
    let desk = Desk::new();
    let build = r#"['sh', '-c', 'echo >>"$KEPT/builds"; wc -l <"$KEPT/builds" >"$0/count"', '{out}']"#;
    let row = format!("build = {build}\nrun = ['cat', '{{out}}/count']\nenv = {{ KEPT = '{{cache}}' }}");
    configure(&desk, &format!("[languages.c]\n{row}"));
    for (source, verdict) in [("first", "WA"), ("second", "WA"), ("third", "AC")] {
        desk.c_gets(verdict, source, "--cases .");
    }
}

#[test]
fn a_mistake_in_a_row_is_named() {
    let desk = Desk::new();
    for (row, words) in [
        ("[languages.go]\nrun = ['go']", "needs `extensions`"),
        ("[languages.go]\nextensions = ['go']", "needs `run`"),
        ("[languages.c]\nrun = ['{outt}/main']", "Did you mean `out`?"),
        ("[languages.c]\nenv = { HEAP = '{heap-mib}' }", "{heap-mib} in `env`, where it has no value"),
        ("[languages.c]\nflag = []", "Did you mean `flags`?"),
    ] {
        configure(&desk, row);
        desk.judge("doctor").exits(2).says("judge.toml").says(words);
    }
}
