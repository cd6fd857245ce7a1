//! judge.toml: what it can say, and how it complains.

use crate::support::{Folder, assert_snapshot};

#[test]
fn each_mistake_is_pointed_at() {
    let mistakes = [
        "version = 2\n[future]\n",
        "version = \"1\"\n",
        "[problems.sum]\nraw = \"yes\"\n",
        "defualt-problem = \"sum\"\n",
        "default-problem = \"sun\"\n[problems.sum]\n",
        "[problems.sum]\nrefernce = \"a.c\"\n",
        "[problems.sum]\nreference = { cargo = \"a\", arg = [] }\n",
        "[problems.sum]\nreference = { cargo = \"a\", file = \"a.c\" }\n",
        "[problems.sum]\ncompare = \"token\"\n",
        "[problems.sum]\nlimits = { tme = \"1s\" }\n",
        "[problems.sum]\nlimits = { time = \"fast\" }\n",
        "[problems.sum]\nlimits = { jaba = { time = 3 } }\n",
        "[problems.sum]\ninput-file = \"../in\"\n",
        "[problems.sum]\ngenerate = [{ group = \"random\", count = 3 }]\n",
        "[problems.sum]\ngenerate = [{ group = \"sample\", seed = 1, count = 3 }]\n",
        "[problems.sum]\ngenerate = [{ group = \"random\", seed = 1, count = 3, edition = 9 }]\n",
        "[problems.sum\n",
        "[languages.cpp]\n# faster\nflag = [\"-O3\"]\n",
        "[languages.go]\nextensions = [\"go\"]\nrun = [\"{ot}/main\"]\n",
    ];
    let error = |text: &str| Folder::with(&[("judge.toml", text)]).judge("list").exits(2).stderr;
    assert_snapshot!("config_mistakes", mistakes.map(error).join("\n"));
}

#[test]
fn limits_are_taken_as_people_type_them_and_flags_outrank_them() {
    let folder = Folder::with(&[("cases/a/1.in", "1\n"), ("cases/a/1.ans", "1\n")]);
    let limits = |written: &str, flags: &str| {
        folder.write("judge.toml", format!("[problems.a]\nlimits = {{ {written} }}\n"));
        let run = &folder.report(&format!("test cmd:cat {flags}"), 0)["runs"][0];
        (run["time_limit_ms"].as_f64().unwrap(), run["memory_limit_kib"].as_u64().unwrap() / 1024)
    };
    assert_eq!(limits("", ""), (2000.0, 256));
    assert_eq!(limits("time = 1.5, memory = 128", ""), (1500.0, 128));
    assert_eq!(limits("time = '1000ms', memory = '128MB'", ""), (1000.0, 128));
    assert_eq!(limits("time = '1s', memory = '1g'", "--time-limit 3 --memory-limit 64m"), (3000.0, 64));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_comparison_comes_from_the_problem_or_the_flags() {
    let folder = Folder::with(&[
        ("judge.toml", "[problems.a]\ncompare = 'lines'\ntolerance = 1e-3\n"),
        ("cases/a/1.in", "\n"),
        ("cases/a/1.ans", "1.0 x\n"),
    ]);
    folder.judge("test 'cmd:echo 1.0004 x'").exits(0);
    folder.judge("test 'cmd:echo 1.0004 x' --tolerance 1e-4").exits(1);
    folder.judge(r#"test 'cmd:printf "1.0\\nx"'"#).exits(1).says("white space");
    folder.judge(r#"test 'cmd:printf "1.0\\nx"' --compare tokens"#).exits(0).says("note:");
    folder.judge(r#"test 'cmd:printf "1.0 x"' --compare exact"#).exits(1).says("white space");
}

#[test]
fn a_cargo_program_is_never_taken_from_anywhere_but_the_workspace_beside_it() {
    let folder = Folder::with(&[
        ("judge.toml", "[problems.a]\nreference = { cargo = 'solver' }\n"),
        ("cases/a/1.in", "\n"),
        ("cases/a/1.ans", "\n"),
    ]);
    folder.judge("test").exits(2).says("no Cargo.toml");
}

#[test]
fn huge_and_deeply_nested_files_are_refused() {
    let refusal = |text: String| Folder::with(&[("judge.toml", &text)]).judge("list").exits(2);
    refusal("# padding\n".repeat(200_000)).says("limit of 1 MiB");
    refusal(format!("version = {}", "[".repeat(100_000))).says("judge.toml:1");
    refusal(format!("{}a = 1", "a.".repeat(100_000))).says("judge.toml:1");
}
