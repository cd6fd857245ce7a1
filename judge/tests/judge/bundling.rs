//! `judge bundle`. The compiler is the witness: under any macros, a bundle has to mean what its source does.

use std::process::Command;

use crate::support::{Folder, Ran, needs};

const SOURCE: &str = r#"#ifdef FIRST
#  include "once.h" // under a condition, and again below
#  include "odd.h"
#else
#include "lib/ring_a.h"
#endif
/* #include "absent.h"
#include "absent.h" */
const char *text = R"x(
#include "once.h"
)x"; long big = 1'000; const char *open = "/*";
#include "once.h"
#include "lib/../once.h"
#include \
  "odd.h"
#include "lib/ring_b.h"
#include <atcoder/part>
#define ITEM(x) x,
int items[] = {
#include "items.inc"
#include "items.inc"
};
#if __has_include("odd.h") && !__has_include("absent.h")
int has_odd;
#endif
#ifdef ABSENT
#include "absent.h"
#endif
#undef ODD
#define odd odd_again
#include "odd.h"
"#;

#[test]
fn a_bundle_is_its_source_to_the_preprocessor_under_each_choice_of_macros() {
    needs!("g++");
    let folder = Folder::with(&[
        ("a.cpp", SOURCE),
        ("once.h", "\u{feff}#pragma once\r\n#include \"lib/ring_a.h\"\r\nint once;"),
        (
            "odd.h",
            "// An unusual guard.\n#include \"once.h\"\n#if defined(ODD)\n#else\n#define ODD 1\nint odd;\n#endif\n",
        ),
        ("lib/ring_a.h", "#ifndef A\n#define A\n#include \"ring_b.h\"\nint a;\n#endif\n"),
        ("lib/ring_b.h", "#if !defined B\n#include \"ring_a.h\"\n#ifndef B\nint b;\n#endif\n#define B\n#endif\n"),
        ("items.inc", "ITEM(1) ITEM(2)\n"),
        ("acl/atcoder/part", "#include \"atcoder/part.hpp\"\n"),
        ("acl/atcoder/part.hpp", "#ifndef PART\n#define PART 1\nint part;\n#endif\n"),
    ]);
    let (bundle, elsewhere) = (folder.judge("bundle a.cpp -I acl --no-check").exits(0).stdout, Folder::new());
    elsewhere.write("a.cpp", &bundle);
    for flag in ["-DFIRST", "-DOTHER"] {
        let words = |folder: &Folder| {
            let ran = Ran::of(
                Command::new("g++")
                    .args(["-std=c++11", "-E", "-P", "-Iacl", flag, "a.cpp"])
                    .current_dir(folder.path("")),
            );
            Vec::from_iter(ran.exits(0).stdout.split_whitespace().map(str::to_owned))
        };
        assert_eq!(words(&elsewhere), words(&folder), "{flag}:\n{bundle}");
    }
    assert_eq!((bundle.matches("int part;").count(), bundle.matches("int once;").count()), (1, 2), "{bundle}");
}

#[test]
fn nothing_is_printed_unless_it_builds_alone_and_passes_the_samples() {
    needs!("gcc");
    let main = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", ANSWER); }\n";
    let folder = Folder::with(&[
        ("judge.toml", "[languages.c]\ninclude = ['lib']\n"),
        ("lib/answer.h", "#define ANSWER 42\n"),
        ("a.c", &format!("#include <answer.h>\n{main}")),
        ("computed.c", &format!("#define NAME <answer.h>\n#include NAME\n{main}")),
        ("a.py", "print(42)\n"),
    ]);
    assert_eq!(folder.judge("bundle a.c").exits(0).says("no sample").stdout, format!("#define ANSWER 42\n{main}"));
    assert_eq!(folder.judge("bundle computed.c").exits(1).says("CE").says("answer.h").stdout, "");
    folder.judge("bundle a.py").exits(2).says("no source in C or C++");
    folder.write("sample/1.in", "\n");
    folder.write("sample/1.ans", "42\n");
    assert!(folder.judge("bundle a.c").exits(0).says("1 of 1 case passed").stdout.starts_with("#define"));
    folder.write("sample/1.ans", "41\n");
    assert_eq!(folder.judge("bundle a.c").exits(1).says("WA").stdout, "");
}
