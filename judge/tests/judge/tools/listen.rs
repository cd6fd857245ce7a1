//! `judge listen`, always on a port that the system picks.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use super::running::Running;
use crate::support::{Folder, Ran, SUM, needs};

/// What the extension's requests begin with in Chromium.
const HEAD: &str = "POST / HTTP/1.1\r\nHost: localhost:1327\r\nContent-Type: application/json\r\n\
                    Origin: chrome-extension://abcdefghijklmnopabcdefghijklmnop\r\n";

struct Listener {
    judge: Running,
    address: String,
}

impl Listener {
    fn start(folder: &Folder, flags: &str) -> Self {
        let judge = Running::start(folder, &format!("listen --port 0 {flags}"));
        let greeting = judge.until("Listening");
        let address = greeting.split(' ').find_map(|word| word.strip_prefix("http://")).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Self { judge, address }
    }

    fn open(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status of the answer.
    fn send(&self, request: &str) -> u16 {
        let mut answer = String::new();
        self.open(request).read_to_string(&mut answer).unwrap();
        answer[9..12].parse().unwrap()
    }

    fn post(&self, problem: &Value) -> u16 {
        self.send(&request(HEAD, &problem.to_string()))
    }
}

fn request(head: &str, body: &str) -> String {
    format!("{head}Content-Length: {}\r\n\r\n{body}", body.len())
}

/// A problem in the extension's format, with some fields changed.
fn problem(changes: Value) -> Value {
    let mut problem = json!({
        "name": "A. Two Numbers", "group": "A judge - Round 1", "url": "https://judge.example/1/A",
        "interactive": false, "memoryLimit": 128, "timeLimit": 1500, "testType": "single",
        "tests": [{ "input": "1 2\n", "output": "3\n" }, { "input": "20 22\n", "output": "42\n" }],
        "input": { "type": "stdin" }, "output": { "type": "stdout" },
        "languages": { "java": { "mainClass": "Main", "taskClass": "ATwoNumbers" } },
        "batch": { "id": "00000000-0000-4000-8000-000000000000", "size": 1 },
    });
    problem.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    problem
}

#[test]
fn a_solution_is_then_judged_on_the_samples_under_the_limits() {
    let folder = Folder::with(&[("sol.c", SUM)]);
    let listener = Listener::start(&folder, "--count 1");
    assert_eq!(listener.post(&problem(json!({}))), 200);
    let (code, said) = listener.judge.end();
    assert_eq!(code, Some(0));
    assert!(said.contains("A. Two Numbers: 2 samples, 1500ms, 128MiB"), "{said}");

    let run = &folder.report("test sol.c", 0)["runs"][0];
    assert_eq!(
        [&run["passed"], &run["time_limit_ms"], &run["memory_limit_kib"]],
        [&json!(2), &json!(1500.0), &json!(131_072)]
    );
    folder.judge("show").exits(0).says("https://judge.example/1/A");
}

#[test]
fn a_solution_is_stressed_with_the_samples_alone_and_with_a_saved_page() {
    needs!("python3");
    let sum = "a, b = map(int, input().split())\nprint(a + b";
    let folder = Folder::with(&[("right.py", &format!("{sum})")), ("a.py", &format!("{sum} % 1000)"))]);
    let listener = Listener::start(&folder, "--count 1");
    listener.post(&problem(json!({})));
    listener.judge.end();
    let stress = "stress a.py --reference right.py --seed 1 --count 30";
    folder.judge(stress).exits(0).says("input guessed from 2 samples:");

    let page = "<h2>Input</h2><p>Two integers \\(x\\) and \\(y\\) (\\(1 \\le x, y \\le 5000\\)).</p>";
    folder.write("a-two-numbers/Problem - A.html", page);
    let run = &folder.report(stress, 1)["runs"][0];
    assert_eq!([&run["spec"], &run["counterexample"]["input"]], ["x: 1..5000, y: 1..5000", "1 1000\n"]);
    assert_eq!(run["time_limit_ms"], 1500.0);
}

#[test]
fn each_problem_starts_from_the_template_and_is_found_by_its_letter() {
    let folder = Folder::with(&[("judge.toml", "template = 'my/start.c'\n"), ("my/start.c", SUM), ("b.c", "mine")]);
    let listener = Listener::start(&folder, "--count 4");
    for name in ["A. Two Numbers", "B - More", "C1. Most (easy)", "Untitled"] {
        assert_eq!(listener.post(&problem(json!({ "name": name }))), 200);
    }
    assert!(listener.judge.end().1.contains("Edit a.c, then: judge test a.c\n"));
    assert_eq!(folder.read("b.c"), "mine");
    for (args, problem) in [
        ("a.c", "a-two-numbers"),
        ("b-more/sol.c", "b-more"),
        ("c1.c", "c1-most-easy"),
        ("untitled/sol.c", "untitled"),
        ("my/start.c -p B", "b-more"),
    ] {
        assert_eq!(folder.report(&format!("test {args}"), 0)["runs"][0]["problem"], problem);
    }

    // A second round in the same folder.
    let listener = Listener::start(&folder, "--count 1");
    assert_eq!(listener.post(&problem(json!({ "name": "A. Again" }))), 200);
    assert!(listener.judge.end().1.contains("judge test a-again/sol.c"));
    folder.judge("test a.c").exits(2).says("could be any of a-again, a-two-numbers");

    std::fs::remove_file(folder.path("my/start.c")).unwrap();
    folder.judge("listen --port 0").exits(2).says("cannot read my/start.c");
}

#[test]
fn a_memory_limit_below_any_runtime_gets_room_for_one() {
    let folder = Folder::with(&[("sol.c", SUM)]);
    let listener = Listener::start(&folder, "--count 1");
    assert_eq!(listener.post(&problem(json!({ "memoryLimit": 1 }))), 200);
    assert!(listener.judge.end().1.contains("1 MB would not hold a runtime"));
    assert_eq!(folder.report("test sol.c", 0)["runs"][0]["memory_limit_kib"], 9 * 1024);
    folder.judge("show").exits(0).says("Python 1.5 s and 97 MiB");
}

#[test]
fn each_problem_of_a_contest_has_its_own_folder_and_terms() {
    let folder = Folder::new();
    let listener = Listener::start(&folder, "--count 4");
    let file = |name: &str| json!({ "type": "file", "fileName": name });
    for changes in [
        json!({ "name": "B. 합", "input": file("add.in"), "output": file("add.out") }),
        json!({ "name": "C", "interactive": true }),
        json!({ "name": "D", "timeLimit": null, "memoryLimit": 0, "tests": [] }),
        json!({ "name": "E", "input": { "type": "regex", "pattern": "e.*" }, "output": file("e_output.txt") }),
    ] {
        assert_eq!(listener.post(&problem(changes)), 200);
    }
    let (_, said) = listener.judge.end();
    for note in ["stub interactor c.cpp", "no usable time limit", "no usable memory limit", "no samples", "pattern"] {
        assert!(said.contains(note), "{said}");
    }

    let opening = r#"{ freopen("add.in", "r", stdin); freopen("add.out", "w", stdout); long"#;
    folder.write("b-합/sol.c", SUM.replace("{ long", opening));
    Ran::of(folder.command("test sol.c").current_dir(folder.path("b-합"))).exits(0).says("2 of 2");
    folder.write("c/sol.c", SUM);
    folder.judge("test c/sol.c").exits(2).says("interactor.cpp");
    folder.judge("test c/sol.c -p e").exits(0);
}

#[test]
fn nothing_is_overwritten() {
    let config = "# mine\n[problems.a-two-numbers-2]";
    let folder = Folder::with(&[("judge.toml", config), ("a-two-numbers/sample/1.in", "mine")]);
    let listener = Listener::start(&folder, "");
    listener.post(&problem(json!({})));
    folder.write("a-two-numbers-3/sample/1.ans", "edited");
    assert_eq!(listener.post(&problem(json!({}))), 200);
    listener.judge.until("is in a-two-numbers-3 already");
    listener.post(&problem(json!({ "url": "https://judge.example/2/A" })));

    assert!(folder.read("judge.toml").starts_with(config));
    assert_eq!(folder.read("a-two-numbers/sample/1.in"), "mine");
    assert_eq!(folder.read("a-two-numbers-3/sample/1.ans"), "edited");
    assert_eq!(folder.read("a-two-numbers-4/sample/1.ans"), "3\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs a backslash in a name")]
fn names_stay_in_the_folder_and_stay_text() {
    let outer = Folder::with(&[("inner/judge.toml", "")]);
    let listener = Listener::start(&outer, "--config inner/judge.toml");
    let long = "한".repeat(999);
    let names = ["../../up", "..", "\"]\nreference = \"cmd:false\"", "\u{1b}]0;title\u{7}\u{202e}x", "a'b\"c\\", &long];
    for name in names {
        let file = json!({ "type": "file", "fileName": name });
        let changes = json!({ "name": name, "group": name, "url": name, "input": file, "output": file });
        assert_eq!(listener.post(&problem(changes)), 200, "{name}");
    }
    let (_, said) = listener.judge.interrupt();
    assert!(!said.contains(['\u{1b}', '\u{7}', '\u{202e}']), "{said}");

    let config: toml::Table = outer.read("inner/judge.toml").parse().unwrap();
    let problems = config["problems"].as_table().unwrap();
    assert_eq!(problems.len(), names.len());
    for (name, table) in problems {
        assert!(name.chars().all(|c| c.is_alphanumeric() || c == '-') && outer.has(&format!("{name}/sample/2.in")));
        assert_eq!(table.get("reference"), None);
        assert_eq!(table.get("input-file").and_then(toml::Value::as_str), (name == "a-b-c").then_some("a'b\"c\\"));
    }
}

#[test]
fn web_pages_and_bad_requests_are_refused() {
    let folder = Folder::new();
    let listener = Listener::start(&folder, "");
    let body = problem(json!({})).to_string();
    let changed = |old: &str, new: &str| request(&HEAD.replace(old, new), &body);
    let many = problem(json!({ "tests": vec![json!({ "input": "", "output": "" }); 1001] }));
    for (request, status) in [
        (changed("chrome-extension://", "https://"), 403),
        (changed("chrome-extension://abcdefghijklmnopabcdefghijklmnop", "null"), 403),
        (changed("chrome-extension://abcdefghijklmnopabcdefghijklmnop", "http://localhost:8000"), 403),
        (changed("localhost", "localhost.rebound.example"), 403),
        (changed("Host: localhost:1327\r\n", ""), 403),
        (changed("application/json", "text/plain; application/json"), 415),
        (changed("POST", "OPTIONS"), 405),
        (format!("{HEAD}Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n"), 411),
        (format!("{HEAD}Content-Length: 16777217\r\n\r\n"), 413),
        (format!("{HEAD}Cookie: {}", "x".repeat(100_000)), 431),
        ("\u{16}\u{3}\u{1}\r\n\r\n".to_owned(), 400),
        (request(HEAD, "{\"name\": 5}"), 400),
        (request(HEAD, &format!("{{\"more\": {}", "[".repeat(100_000))), 400),
        (request(HEAD, &many.to_string()), 400),
    ] {
        assert_eq!(listener.send(&request), status, "{request:.300}");
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);

    assert_eq!(listener.send(&changed("chrome-extension", "moz-extension")), 200);
    assert_eq!(listener.send(&changed("Origin:", "X-Script:")), 200);
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGINT")]
fn stalled_clients_delay_neither_the_extension_nor_ctrl_c() {
    let folder = Folder::new();
    let listener = Listener::start(&folder, "");
    let halves = ["", HEAD, &format!("{HEAD}Content-Length: 99\r\n\r\n{{")].map(str::to_owned);
    let stalled: Vec<TcpStream> = halves.iter().cycle().take(60).map(|half| listener.open(half)).collect();
    assert_eq!(listener.post(&problem(json!({}))), 200);

    // The newest is still being waited for.
    let mut newest = stalled.last().unwrap();
    newest.set_nonblocking(true).unwrap();
    assert_eq!(newest.read(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
    assert_eq!(listener.judge.interrupt().0, Some(130));
}

#[test]
fn it_goes_on_after_a_problem_that_it_could_not_save() {
    let folder = Folder::new();
    let listener = Listener::start(&folder, "--count 1");
    folder.write("judge.toml", "[problems");
    assert_eq!(listener.post(&problem(json!({}))), 500);
    listener.judge.until("A. Two Numbers was not saved: judge.toml:1");
    folder.write("judge.toml", "");
    assert_eq!(listener.post(&problem(json!({}))), 200);
    assert_eq!(listener.judge.end().0, Some(0));
}

#[test]
fn a_port_that_is_taken_is_a_set_up_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Folder::new().judge(&format!("listen --port {port}")).exits(2).says(&format!("cannot listen on port {port}"));
}
