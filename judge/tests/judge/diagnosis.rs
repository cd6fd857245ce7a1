//! Naming the mistake: rightly, or not at all.

use serde_json::Value;

use crate::support::{Folder, assert_snapshot, bundled, needs};

/// Written without a look at the solver's mistakes.
const TURRET: &str = include_str!("../../benches/programs/turret.cpp");

/// How far it gets depends on the machine.
const SURVEY: &str = r"(?:(?:It fails|The nearest) .*\n)+\n";

#[test]
fn a_known_turret_mistake_is_named_and_explained() {
    needs!("gcc");
    let folder = Folder::new();
    folder.write("mine.c", std::fs::read(bundled("turret/submissions/wrong_answer/last-turret.c")).unwrap());
    let text = folder.judge("stress mine.c -p turret --fresh --seed 1").exits(1).text();
    insta::with_settings!({ filters => vec![(r"all \d+ inputs", "all [some] inputs"), (r"in \d+ runs", "in [some] runs"), (SURVEY, "")] }, { insta::assert_snapshot!("turret_find", text) });
    folder.judge("test mine.c -p turret").exits(1).says("judge stress mine.c -p turret");
}

#[test]
fn an_unknown_turret_mistake_gets_no_name_even_if_it_starts_like_a_known_one() {
    needs!("g++");
    // The attacker takes splash, as in shell-hits-attacker, but only in the first two turns.
    let source = TURRET.replace("!slip(\"shell-hits-attacker\")", "last[from.first][from.second] > 2");
    assert_ne!(source, TURRET);
    let found = &Folder::with(&[("mine.cpp", &source)]).report("stress mine.cpp -p turret --fresh --seed 1", 1)["runs"]
        [0]["counterexample"];
    assert_eq!([&found["diagnosis"], &found["candidates"]], [&Value::Null, &Value::Array(vec![])]);
}

/// The problem is to repeat a number.
fn repeating(wrong: &[(&str, &str)], mine: &str) -> Folder {
    let program = |comment: &str, wrong_when: &str| {
        format!(
            "// {comment}\n#include <stdio.h>\nint main(void) {{ int n; if (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", ({wrong_when}) ? -n : n); }}\n"
        )
    };
    let folder = Folder::with(&[
        ("judge.toml", "[problems.a]\nreference = 'cmd:cat'\nspec = 'N: 1..30'\n"),
        ("mine.c", &program("", mine)),
    ]);
    for (name, wrong_when) in wrong {
        folder.write(
            &format!("cases/a/submissions/wrong_answer/{name}.c"),
            program(&format!("Negates when {wrong_when}."), wrong_when),
        );
    }
    folder
}

fn diagnosis(folder: &Folder) -> String {
    let text = folder.judge("stress mine.c --seed 1").exits(1).stdout;
    let lines = text.lines().skip_while(|line| !line.starts_with("Behaves")).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n").replace(char::is_numeric, "")
}

#[test]
fn wrong_submissions_serve_as_known_mistakes() {
    needs!("gcc");
    let known =
        [("even", "n % 2 == 0"), ("small-even", "n % 2 == 0 && n < 20"), ("odd", "n & 1"), ("odd-again", "n % 2")];
    let named = ["n % 2 == 0", "n % 2 == 1", "n % 2 == 0 && n < 10"].map(|mine| diagnosis(&repeating(&known, mine)));
    assert_snapshot!("one_several_none", named.join("\n---\n"));
}
