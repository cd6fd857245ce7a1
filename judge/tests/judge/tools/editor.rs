//! What an editor needs: events, the files of cases, and a build for a debugger.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, Ran, SUM, needs};

fn sum_problem() -> Folder {
    Folder::with(&[("a.c", SUM), ("a1.in", "1 2\n"), ("a1.ans", "3\n"), ("a2.in", "2 2\n"), ("a2.ans", "5\n")])
}

/// The events of a command. Its stdin is closed after the first for which `stops` holds.
fn events(folder: &Folder, args: &str, stops: fn(&Value) -> bool) -> Vec<Value> {
    let mut command = folder.command(&format!("--editor {args}"));
    let mut judge = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(judge.stdout.take().unwrap()).lines();
    let events = lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap());
    let events = events.inspect(|event| drop(judge.stdin.take_if(|_| stops(event)))).collect();
    judge.wait().unwrap();
    events
}

fn all<'a>(events: &'a [Value], kind: &str) -> Vec<&'a Value> {
    events.iter().filter_map(|event| event.get(kind)).collect()
}

#[test]
fn each_case_is_an_event_and_the_report_comes_last() {
    needs!("gcc");
    let events = events(&sum_problem(), "test a.c", |_| false);
    let cases = Vec::from_iter(all(&events, "case").iter().map(|case| json!([case["name"], case["verdict"]])));
    assert_eq!(cases, [json!(["a1", "AC"]), json!(["a2", "WA"])]);
    assert_eq!(events.last().unwrap()["report"]["exit_code"], 1);
}

#[test]
fn closing_stdin_stops_it_as_ctrl_c_does() {
    let events = events(&Folder::new(), "listen --port 0", |event| event.get("listening").is_some());
    assert_eq!(events.last().unwrap()["report"]["exit_code"], 130);
}

#[test]
fn an_added_case_is_its_sources_own_and_asking_twice_adds_one() {
    let folder = sum_problem();
    folder.write("b.c", SUM);
    folder.write("b1.in", "1 1\n");
    folder.write("b1.ans", "2\n");
    events(&folder, "cases a.c --add", |_| false);
    let events = events(&folder, "cases a.c --add", |_| false);
    let files = Vec::from_iter(all(&events, "edit").iter().map(|edit| edit["file"].as_str().unwrap()));
    assert_eq!(files.iter().map(|file| folder.read(file)).collect::<Vec<_>>(), ["", ""]);
    assert_eq!(all(&events, "cases")[0].as_array().unwrap().len(), 3);
    folder.write(files[0], "7 7\n");
    assert_eq!(folder.judge("cases a.c --add").exits(0).stdout.lines().filter(|line| line.contains(".ans")).count(), 5);
    assert_eq!(folder.read(files[0]), "7 7\n");
    folder.judge("cases b.c").exits(0).says("b1.in").never_says("found");
}

#[test]
fn a_build_for_the_debugger_runs_by_hand_and_names_its_variables() {
    needs!("gcc");
    let folder = sum_problem();
    folder.write("a.c", SUM.replace("long long a,", "long long spare_variable, a,"));
    let events = events(&folder, "run a.c --for-debugger", |_| false);
    let program = all(&events, "built")[0]["command"][0].as_str().unwrap();
    let input = std::fs::File::open(folder.path("a1.in")).unwrap();
    assert_eq!(Ran::of(Command::new(program).stdin(input)).exits(0).stdout.trim(), "3");
    assert!(String::from_utf8_lossy(&std::fs::read(program).unwrap()).contains("spare_variable"));
}
