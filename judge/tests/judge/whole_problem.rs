//! Every command is about the same problem, a flag replaces one part of it, and no part lies unused.

use crate::support::{Folder, SUM, needs};

const STATEMENT: &str = "## Input\nTwo integers $a$ and $b$ ($1 \\le a, b \\le 10^9$).\n## Output\nPrint their sum.\n";
const CHECKER: &str = "#!/bin/sh\nread n <$2; [ $((n % 2)) = 0 ]\n";

/// As `judge listen` leaves it.
fn round(keys: &str) -> Folder {
    Folder::with(&[
        (
            "judge.toml",
            &format!(
                "[problems.a-sum]\nfolder = 'a-sum'\nlimits = {{ time = '3s' }}\n{keys}\n[problems.b-one]\nfolder = 'b-one'\n"
            ),
        ),
        ("a-sum/statement.md", STATEMENT),
        ("a-sum/sample/1.in", "1 2\n"),
        ("a-sum/sample/1.ans", "3\n"),
        ("b-one/sample/1.in", "1\n"),
        ("b-one/sample/1.ans", "1\n"),
        ("a.c", &SUM.replace("a + b", "(a + b) % 1000")),
        ("right.c", SUM),
    ])
}

#[test]
fn no_flag_drops_the_rest_of_a_rounds_problem() {
    needs!("sh", "gcc");
    let folder = round("");
    folder.write("mine/1.in", "900 900\n");
    folder.write("mine/1.ans", "1800\n");
    folder.write("gen.sh", "#!/bin/sh\necho 999 $1\n");
    for args in [
        "stress a.c --reference right.c --seed 1 --count 60 --no-fix",
        "stress a.c --reference right.c --spec 'A: 1..999, B: 1..999' --seed 1 --count 60 --no-fix",
        "stress a.c --reference right.c --generator gen.sh --seed 1 --count 9 --no-fix",
        "shrink a.c mine/1.in --reference right.c",
        "test a.c --cases mine",
    ] {
        let run = &folder.report(args, 1)["runs"][0];
        assert_eq!((&run["problem"], &run["time_limit_ms"]), (&"a-sum".into(), &3000.0.into()), "{args}");
    }
}

#[test]
fn some_of_a_problems_cases_are_judged_by_its_checker() {
    needs!("sh");
    let folder = round("checker = 'even.sh'");
    folder.write("even.sh", CHECKER);
    folder.judge("test 'cmd:echo 8' --cases a-sum/sample").exits(0).says("a-sum");
    folder.judge("test 'cmd:echo 8' --cases a-sum").exits(0);
}

#[test]
fn a_folder_with_its_own_cases_goes_before_the_default_problem() {
    let folder = round("");
    folder.write("judge.toml", format!("default-problem = 'b-one'\n{}", folder.read("judge.toml")));
    folder.write("other/1.in", "7\n");
    folder.write("other/1.ans", "7\n");
    folder.write("empty/notes", "");
    for (place, problem) in [("other", "other"), ("empty", "b-one"), ("", "b-one")] {
        for flags in ["", "--reference cmd:cat"] {
            let mut judge = folder.command(&format!("test cmd:cat {flags} --json -"));
            let report = crate::support::Ran::of(judge.current_dir(folder.path(place))).exits(0).json();
            assert_eq!(report["runs"][0]["problem"], problem, "in {place} with {flags}");
        }
    }
}

#[test]
fn the_statement_is_obeyed_by_every_command_wherever_it_is_kept() {
    let statement =
        "## Input\nOne integer $n$ ($1 \\le n \\le 9$).\n## Output\nYou may print each letter in any case.\n";
    for (name, flag) in [("statement.md", ""), ("README.md", ""), ("notes/a.txt", "--statement notes/a.txt")] {
        let folder = Folder::with(&[(name, statement), ("1.in", "4\n"), ("1.ans", "YES\n")]);
        folder.judge(&format!("test 'cmd:echo Yes' {flag}")).exits(0).says("the case of letters is ignored");
        folder.judge(&format!("test 'cmd:echo Yes' {flag} --tolerance 0.1")).exits(0);
        folder.judge(&format!("test 'cmd:echo Yes' {flag} --compare tokens")).exits(1);
        let stress = format!("stress 'cmd:echo Yes' --reference 'cmd:echo YES' --count 3 {flag}");
        folder.judge(&stress).exits(0).says("n: 1..9");
        folder.judge(&format!("{stress} --spec 'n: 1..5'")).exits(0);
    }
    Folder::with(&[("1.in", "4\n"), ("1.ans", "4\n")])
        .judge("test cmd:cat --statement typo.md")
        .exits(2)
        .says("typo.md");
}

#[test]
fn another_judges_settings_are_refused_until_flags_stand_in_for_them() {
    for (name, text) in
        [("init.yml", ""), ("task.yaml", ""), ("problem.conf", ""), ("config.yaml", "time: 1s\nmemory: 9m")]
    {
        let folder = Folder::with(&[(&format!("p/{name}"), text), ("p/tests/1.in", "4\n"), ("p/tests/1.ans", "4\n")]);
        for cases in ["p", "p/tests"] {
            folder.judge(&format!("test cmd:cat --cases {cases}")).exits(2).says(name);
            folder.judge(&format!("test cmd:cat --cases {cases} --time-limit 1s --compare tokens")).exits(0);
        }
    }
    Folder::with(&[("config.yaml", "theme: dark"), ("1.in", "4\n"), ("1.ans", "4\n")]).judge("test cmd:cat").exits(0);
}

#[test]
fn a_checker_beside_the_cases_is_used_or_refused() {
    needs!("g++");
    let checker = "#include <cstdio>\nint main(int, char **argv) { int n; return fscanf(fopen(argv[2], \"r\"), \"%d\", &n) != 1 || n % 2; }";
    let folder = Folder::with(&[("p/checker.cpp", checker), ("p/in/a.in", "4\n"), ("p/out/a.out", "2\n")]);
    folder.judge("test cmd:cat --cases p").exits(2).says("--checker p/checker.cpp");
    folder.judge("test cmd:cat --cases p --checker p/checker.cpp").exits(0);
    folder.judge("test cmd:cat --cases p --compare tokens").exits(1);
    folder.write("p/info.toml", "title = 'Even'\ntimelimit = 5.0\n");
    assert_eq!(folder.report("test cmd:cat --cases p", 0)["runs"][0]["time_limit_ms"], 5000.0);
}

#[test]
fn no_case_is_left_out_for_its_name_or_for_a_missing_file() {
    let whole = [("add.in.1", "1\n"), ("add.out.1", "1\n")];
    for (input, answer) in [("add.in.2a", "add.out.2a"), ("add.in.big", "add.out.big"), ("2.input", "2.output")] {
        let folder = Folder::with(&[&whole[..], &[(input, "2\n"), (answer, "3\n")]].concat());
        assert_eq!(folder.report("test cmd:cat", 1)["runs"][0]["total"], 2, "{input}");
    }
    for half in ["add.in.2a", "add.out.2a", "2.ans"] {
        let ran = Folder::with(&[&whole[..], &[(half, "2\n")]].concat()).judge("test cmd:cat --csv -");
        ran.exits(2).says(half).never_says(",AC,");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn run_lets_the_interactor_play_on_a_hidden_input() {
    let folder = Folder::with(&[("talk.sh", "#!/bin/sh\necho 7\nread n\n[ $n = 7 ]\n"), ("hidden.in", "12345\n")]);
    folder.judge("run 'cmd:head -1' hidden.in --interactor talk.sh").exits(0).says("< 7").never_says("12345");
    folder.judge("run 'cmd:echo 8' hidden.in --interactor talk.sh").exits(1).says("WA");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_packages_tests_are_used_as_they_are_but_for_their_line_breaks() {
    let descriptor = "<problem short-name='s'><judging><testset name='tests'><time-limit>2000</time-limit>\
        <memory-limit>268435456</memory-limit><test-count>2</test-count><input-path-pattern>tests/%02d</input-path-pattern>\
        <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test/><test/></tests></testset></judging></problem>";
    let folder = Folder::with(&[
        ("p/problem.xml", descriptor),
        ("p/tests/01", "a b \r\n"),
        ("p/tests/01.a", "5\r\n"),
        ("p/tests/02", "ab"),
        ("p/tests/02.a", "2\n"),
    ]);
    folder.judge("test 'cmd:wc -c' --cases p").exits(0);
    folder.judge("test 'cmd:expr $(wc -c) + 1' --cases p --filter 01").exits(1);
    folder.judge("spec p").exits(0);
}
