//! `judge test .` in a repository of solutions, and how its result reads in CI.

use serde_json::{Value, json};

use crate::support::{Folder, Ran, needs};

fn c(formula: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n  int a, b; scanf(\"%d %d\", &a, &b);\n  printf(\"%d\\n\", {formula});\n}}\n"
    )
}

/// Two problems, each in a folder, as online-judge-tools lays them out.
fn repository() -> Folder {
    Folder::with(&[
        ("add/main.c", &format!("#include \"../lib/plus.h\"\n{}", c("PLUS(a, b)"))),
        ("lib/plus.h", "#define PLUS(a, b) (a + b)\n"),
        ("add/test/sample-1.in", "2 3\n"),
        ("add/test/sample-1.out", "5\n"),
        ("times/main.c", &c("a * b")),
        ("times/test/sample-1.in", "2 3\n"),
        ("times/test/sample-1.out", "6\n"),
    ])
}

/// Each submission with a field of its run.
fn each(report: &Value, field: &str) -> Value {
    let runs = report["runs"].as_array().unwrap().iter();
    Value::Object(runs.map(|run| (run["submission"].as_str().unwrap().to_owned(), run[field].clone())).collect())
}

/// With a cache that has seen nothing.
fn with_cache(folder: &Folder, cache: &Folder, args: &str) -> Ran {
    Ran::of(folder.command(&format!("{args} --json -")).env("GAVEL_CACHE_DIR", cache.path("")))
}

#[test]
fn each_source_runs_its_own_cases_with_its_own_checker_and_the_rest_are_named() {
    needs!("gcc", "python3");
    let folder = repository();
    for (name, text) in [
        ("any/sol.py", "print(-int(input()))\n"),
        ("any/checker.py", "import sys\ni, o = (int(open(p).read()) for p in sys.argv[1:3])\nsys.exit(abs(o) != i)\n"),
        ("any/gen.py", "print(4)\n"),
        ("any/1.in", "4\n"),
        ("any/1.ans", "4\n"),
        ("later/main.c", &c("0")),
        ("half/main.c", &c("0")),
        ("half/1.in", "1 1\n"),
        ("half/1.ans", "0\n"),
        ("half/task.yaml", "time_limit: 1\n"),
        ("later/input1.txt", "1 1\n"),
        ("unsolved/1.in", "1 1\n"),
        ("unsolved/1.ans", "1\n"),
    ] {
        folder.write(name, text);
    }
    let report = folder.report("test .", 2);
    let verdicts = json!({"add/main.c": "AC", "any/sol.py": "AC", "half/main.c": null, "times/main.c": "AC"});
    assert_eq!((each(&report, "verdict"), &report["without_cases"]), (verdicts, &json!(["later/main.c"])));
    std::fs::remove_dir_all(folder.path("half")).unwrap();
    folder
        .judge("test .")
        .exits(0)
        .says("no cases  later/main.c\n3 passed")
        .says("1 without cases")
        .says("like them: unsolved/1.in");
    ["unsolved", "later"].iter().for_each(|own| std::fs::remove_dir_all(folder.path(own)).unwrap());
    folder.write("later/main.c", c("0"));
    folder.judge("test add/main.c").exits(0).says("1 of 1 case passed");
    folder.judge("test later/main.c").exits(2).says("there are no cases");
}

#[test]
fn a_students_own_cases_do_not_take_the_place_of_the_teachers() {
    needs!("gcc");
    let folder = Folder::with(&[("secret/1.in", "2 3\n"), ("secret/1.ans", "5\n")]);
    for student in ["ann", "bob"] {
        folder.write(&format!("class/{student}/main.c"), c("0"));
        folder.write(&format!("class/{student}/1.in"), "0 0\n");
        folder.write(&format!("class/{student}/1.ans"), "0\n");
    }
    for args in ["test class", "test .", "test class/ann/main.c"] {
        folder.judge(args).exits(1).says("secret/1");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs containment")]
fn a_pass_is_remembered_in_another_clone_until_anything_that_it_rests_on_changes() {
    needs!("gcc");
    let (cache, clone) = (Folder::new(), || {
        let folder = repository();
        // This header is found only from the top.
        folder.write("times/main.c", format!("#include \"lib/times.h\"\n{}", c("TIMES(a, b)")));
        folder.write("lib/times.h", "#define TIMES(a, b) (a * b)\n");
        folder
    });
    let remembered =
        |folder: &Folder, args: &str, code| each(&with_cache(folder, &cache, args).exits(code).json(), "remembered");
    let both = |add: Option<bool>, times: Option<bool>| json!({"add/main.c": add, "times/main.c": times});
    let (first, second) = (clone(), clone());
    assert_eq!(remembered(&first, "test .", 0), both(None, None));
    assert_eq!(remembered(&second, "test .", 0), both(Some(true), Some(true)));
    for flags in ["--fresh", "--time-limit 3s", "-D X", "--no-sandbox", "--no-sandbox"] {
        assert_eq!(remembered(&second, &format!("test . {flags}"), 0), both(None, None), "{flags}");
    }
    second.write("lib/times.h", "#define TIMES(a, b) 0\n");
    assert_eq!(remembered(&second, "test .", 1), both(Some(true), None));
    second.write("lib/plus.h", "#define PLUS(a, b) 0\n");
    assert_eq!(remembered(&second, "test .", 1), both(None, None));
    first.write("add/test/sample-1.out", "7\n");
    assert_eq!(each(&with_cache(&first, &cache, "test .").exits(1).json(), "verdict")["add/main.c"], "WA");
}

#[test]
fn the_log_ends_with_what_failed_and_on_github_nobodys_text_is_a_command_or_markup() {
    needs!("gcc", "python3");
    let folder = repository();
    folder.write("add/main.c", "int main(void) {\n  oops;\n}\n");
    folder
        .write("a,b/`x`.py", "import sys\nprint('::error::mine ``` ##[group] @all', file=sys.stderr)\nprint(1 // 0)\n");
    folder.write("a,b/1.in", "100%\n::stop-commands::x\n");
    folder.write("a,b/1.ans", "1\n");
    folder.write("summary.txt", "before\n");
    let mut command = folder.command("test . --markdown r.md");
    command
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_WORKSPACE", folder.path(""))
        .env("GITHUB_STEP_SUMMARY", folder.path("summary.txt"));
    let log = Ran::of(&mut command).exits(1).stdout;
    let last = Vec::from_iter(log.lines().rev().take(3));
    assert!(last[2] == "1 passed, 2 failed" || last[2].ends_with("again), 2 failed"), "{log}");
    assert!(
        last[1] == "RE   a,b/`x`.py  on 1" && last[0].starts_with("CE   add/main.c  add/main.c:2:3: error"),
        "{log}"
    );
    let (commands, others): (Vec<_>, Vec<_>) = log.lines().partition(|line| line.trim_start().starts_with("::"));
    assert!(commands.len() == 2 && !others.concat().contains("##["), "{log}");
    assert!(commands[0].starts_with("::error file=a%2Cb/`x`.py,line=3,") && commands[0].contains("100%25%0A"), "{log}");
    assert!(commands[1].starts_with("::error file=add/main.c,line=2,"), "{log}");

    let markdown = folder.read("r.md");
    assert_eq!(folder.read("summary.txt"), format!("before\n{markdown}\n"));
    let (mut text, mut code, mut is_code) = (String::new(), String::new(), false);
    for event in pulldown_cmark::Parser::new(&markdown) {
        use pulldown_cmark::{Event, Tag, TagEnd};
        match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => is_code = !is_code,
            Event::Text(own) if !is_code => text += &own,
            Event::Text(own) | Event::Code(own) => code += &own,
            _ => {}
        }
    }
    assert!(
        !text.contains(['@', '`', '%']) && code.contains("a,b/`x`.py") && code.contains("``` ##[group] @all"),
        "{markdown}"
    );
    folder.judge("test . --markdown r.md").exits(1).never_says("::error file");
}

#[test]
fn shards_take_whole_sources_or_problems_and_merge() {
    needs!("gcc");
    let folder = repository();
    folder.write("times/main.c", c("a - b"));
    assert_eq!(each(&folder.report("test . --shard 2/2", 1), "verdict"), json!({"times/main.c": "WA"}));
    for (shard, code) in [(1, 0), (2, 1), (3, 0)] {
        folder.judge(&format!("test . --shard {shard}/3 --json {shard}.json")).exits(code);
    }
    folder.judge("report 1.json 2.json 3.json").exits(1).says(", 1 failed\nWA   times/main.c  on test/sample-1");

    let folder = Folder::with(&[
        ("judge.toml", "[problems.p]\nreference = 'sum.c'\n[problems.q]\nreference = 'sum.c'\n"),
        ("sum.c", &c("a + b")),
    ]);
    for problem in ["p", "q"] {
        folder.write(&format!("cases/{problem}/1.in"), "2 3\n");
        folder.write(&format!("cases/{problem}/1.ans"), "5\n");
        folder.write(&format!("cases/{problem}/submissions/wrong_answer/minus.c"), c("a - b"));
    }
    folder.write("cases/q/submissions/accepted/broken.c", c("a * b"));
    folder.judge("verify --shard 1/2 --json 1.json").exits(0).never_says("broken");
    folder.judge("verify --shard 2/2 --json 2.json").exits(1);
    folder.judge("report 1.json").exits(2).says("no report is given for shard 2/2");
    let ran = folder.judge("report 1.json 2.json --junit r.xml").exits(1);
    assert!(ran.stdout.lines().last().unwrap().starts_with("WA   q: accepted/broken.c"), "{}", ran.stdout);
    let junit = folder.read("r.xml");
    let failures = |suite: &str| {
        junit.split_once(&format!("<testsuite name=\"{suite}\"")).unwrap().1.split('>').next().unwrap().to_owned()
    };
    assert!(
        failures("q: accepted/broken.c").contains("failures=\"2\"")
            && failures("q: wrong_answer/minus.c").contains("failures=\"0\"")
    );
}

#[test]
fn a_reference_proposes_no_change_to_a_downloaded_sample() {
    needs!("gcc");
    let folder = Folder::with(&[
        ("judge.toml", "[problems.p]\nreference = 'wrong.c'\n"),
        ("wrong.c", &c("a - b")),
        ("cases/p/test/sample-1.in", "2 3\n"),
        ("cases/p/test/sample-1.out", "5\n"),
    ]);
    folder.judge("test").exits(1).never_says("proposes");
    assert!(!folder.has("cases/p/test/sample-1.out.new"));
}

/// A checkout with one problem: print twice the number. The hashes are sha256sum's, of `1`, `2`, `7`, `14`, `8` and `16`.
fn checkout() -> Folder {
    let hashes = json!({
        "example_00.in": "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865", "example_00.out": "53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3",
        "count_00.in": "10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58", "count_00.out": "9a92adbc0cee38ef658c71ce1b1bf8c65668f166bfb213644c895ccb1ad07a25",
        "count_01.in": "aa67a169b0bba217aa0aa88a65346920c84c42447c36ba5f7ea65f422c1fe5d8", "count_01.out": "e6c21e8d260fe71882debdb339d2402a2ca7648529bc2303f48649bce0380017",
    });
    let info = "timelimit = 5.0\n[[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = 'count.cpp'\nnumber = 2\n[params]\nLEAST = 7\n";
    let checker = "#include \"testlib.h\"\nint main(int, char **v) { return number(fopen(v[2], \"r\")) != 2 * number(fopen(v[1], \"r\")); }\n";
    let generator = "#include \"testlib.h\"\n#include \"../params.h\"\nint main(int, char **v) { printf(\"%lld\\n\", LEAST + *v[1] - '0'); }\n";
    Folder::with(&[
        (
            "common/testlib.h",
            "#include <cstdio>\ninline int number(FILE *from) { int n = -1; fscanf(from, \"%d\", &n); return n; }\n",
        ),
        ("math/twice/info.toml", info),
        ("math/twice/hash.json", &hashes.to_string()),
        ("math/twice/checker.cpp", checker),
        ("math/twice/gen/example_00.in", "1\n"),
        ("math/twice/gen/count.cpp", generator),
        (
            "math/twice/sol/correct.cpp",
            "#include \"testlib.h\"\nint main() { printf(\"%d\\n\", 2 * number(stdin)); }\n",
        ),
    ])
}

#[test]
fn a_librarys_tests_run_on_generated_cases_and_those_with_no_data_are_unsure() {
    needs!("gcc", "g++");
    let main = "#include <stdio.h>\n#include <lib/twice.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", TWICE(n)); }\n";
    let library = Folder::with(&[
        ("lib/twice.h", "#define TWICE(n) (2 * n)\n"),
        ("test/a.test.c", &format!("#define PROBLEM \"https://judge.yosupo.jp/problem/twice\"\n{main}")),
        ("lib/main.h", main),
        ("test/d.test.c", "#define PROBLEM \"https://example.test/2\"\n#include \"lib/main.h\"\n"),
        ("test/b.test.c", &format!("// competitive-verifier: PROBLEM https://example.test/1\n{main}")),
        (
            "test/c.test.c",
            "// competitive-verifier: STANDALONE\n#include <stdio.h>\nint main(void) { puts(\"fine\"); }\n",
        ),
    ]);
    let (checkout, cache) = (checkout(), Folder::new());
    let verdicts = |args: &str, code| each(&with_cache(&library, &cache, args).exits(code).json(), "verdict");
    let all = |first: &str| json!({"test/a.test.c": first, "test/b.test.c": "UNSURE", "test/c.test.c": "AC", "test/d.test.c": "UNSURE"});
    assert_eq!(verdicts("test .", 4), all("UNSURE"));
    with_cache(&library, &cache, "test test/a.test.c").exits(4).says("pass --problems");
    let test = format!("test . --problems '{}'", checkout.path("").display());
    assert_eq!(verdicts(&test, 4), all("AC"));
    assert!(!checkout.has("math/twice/params.h") && !checkout.has("math/twice/in"));

    library.write("lib/twice.h", "#define TWICE(n) (n == 8 ? 0 : 2 * n)\n");
    with_cache(&library, &cache, &test).exits(1).says("WA   test/a.test.c  on count_01");
    checkout.write(
        "math/twice/hash.json",
        checkout.read("math/twice/hash.json").replacen(
            "aa67a169b0bba217aa0aa88a65346920c84c42447c36ba5f7ea65f422c1fe5d8",
            "0",
            1,
        ),
    );
    with_cache(&library, &cache, &test).exits(3).says("count_01.in of").says("than its hash.json says");
}
