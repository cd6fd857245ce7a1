//! `--serve`: many cases in one process.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use gavel_solver::INPUT_LIMIT;

use crate::support::{SAMPLE_1, SAMPLE_2, command, solver};

fn request(input: &str) -> String {
    format!("{}\n{input}", input.len())
}

#[test]
fn each_reply_arrives_before_the_next_request() {
    let mut server = command(&["--serve"], "")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut requests = server.stdin.take().unwrap();
    let mut replies = BufReader::new(server.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    for (input, answer) in [(SAMPLE_1, "17"), (SAMPLE_2, "12")] {
        requests.write_all(request(input).as_bytes()).unwrap();
        assert_eq!(
            replies.by_ref().take(2).collect::<Vec<_>>(),
            ["ok 3", answer]
        );
    }
    drop(requests);
    assert!(server.wait().unwrap().success());
}

#[test]
fn a_refused_case_does_not_stop_the_next() {
    let requests = ["", &" ".repeat(2 * INPUT_LIMIT), "3"]
        .map(request)
        .concat();
    let refusals = [
        "line 1: expected N, but the input ends",
        "the input is larger than the limit of 1 MiB; give one case at a time",
    ];
    let replies = refusals
        .map(|message| format!("error {}", request(message)))
        .concat()
        + "ok 2\n8\n";
    let args = ["hanoi-count", "--mistake", "one-too-many", "--serve"];
    assert_eq!(solver(&args, requests), (0, replies, String::new()));
}

#[test]
fn a_broken_request_ends_the_service() {
    for broken in [
        "three\n",
        "-1\n",
        "5\n3",
        "12",
        "18446744073709551615\n3",
        &"9".repeat(99),
    ] {
        let (code, stdout, stderr) = solver(&["hanoi-count", "--serve"], request("3") + broken);
        assert_eq!((code, stdout.as_str()), (2, "ok 2\n7\n"), "{broken}");
        assert!(
            stderr.starts_with("error: cannot read a request: "),
            "{stderr}"
        );
    }
}
