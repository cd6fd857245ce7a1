//! The problems that the judge carries, used from a folder that knows nothing of the repository.

use crate::support::{Folder, assert_snapshot, needs, solver};

#[test]
fn every_bundled_reference_passes_its_cases() {
    let folder = Folder::new();
    let listing = folder.judge("list").exits(0).stdout;
    assert_snapshot!("list", listing);
    for name in listing.lines().map(|line| line.split(' ').next().unwrap()) {
        let run = &folder.report(&format!("test -p {name}"), 0)["runs"][0];
        assert!(run["total"].as_u64() > Some(5) && run["passed"] == run["total"], "{run}");
    }
}

#[test]
fn show_prints_the_statement_and_the_limits() {
    Folder::new()
        .judge("show turret")
        .exits(0)
        .says("# ")
        .says("Limits: 1 s and 80 MiB; Java 3 s and 176 MiB; Python 5 s and 288 MiB.");
}

#[test]
fn a_bundled_problem_is_never_written_to() {
    let folder = Folder::new();
    folder.judge("generate -p hanoi-count").exits(2).says("bundled");
    folder.judge("test -p hanoi-count --reference 'cmd:echo 0'").exits(1).never_says("proposes");
    folder.judge("review -p hanoi-count --accept").exits(0).says("No answers are proposed");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_path_checker_accepts_another_shortest_route_and_names_an_illegal_move() {
    // AB to BA has two routes of three moves: the large disk moves once, by way of C for the small one.
    let folder = Folder::with(&[("own/1.in", "2\nAB\nBA\n"), ("own/1.ans", "3\n1:A->C\n2:B->A\n1:C->B\n")]);
    let judge = |route: &str| folder.judge(&format!("test 'cmd:printf \"{route}\"' -p hanoi-path --cases own"));
    judge(r"3\\n2:B->C\\n1:A->B\\n2:C->A\\n").exits(0);
    judge(r"3\\n2:B->A\\n1:A->B\\n2:C->A\\n").exits(1).says("WA").says("move 1");
}

#[test]
fn a_million_moves_are_judged_against_an_independent_solution() {
    needs!("gcc");
    let recursive = r#"#include <stdio.h>
        void go(int n, char a, char b, char c) { if (n) go(n - 1, a, c, b), printf("%d:%c->%c\n", n, a, c), go(n - 1, b, a, c); }
        int main(void) { int n; if (scanf("%d", &n) == 1) go(n, 'A', 'B', 'C'); }"#;
    let folder = Folder::with(&[("go.c", recursive)]);
    let arguments =
        format!("stress go.c --reference 'cmd:{} hanoi-moves' --spec 'N: 20..20' --count 1", solver().display());
    assert_eq!(folder.report(&arguments, 0)["runs"][0]["largest"], "N=20");
}
