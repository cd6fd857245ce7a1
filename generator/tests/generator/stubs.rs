//! A stub reads of each input what the library does.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use gavel_generator::{Spec, Stub};

use crate::python::has_python;
use crate::{FORMS, VARIED, small_cases, spec};

/// For each line of a stub's path and its inputs in hexadecimal, prints for each input all the words that its function
/// is given, sorted, and then those that are left unread.
const DRIVER: &str = r#"
import runpy, sys
def flat(value):
    if isinstance(value, list): return [word for part in value for word in flat(part)]
    return [] if value is None else value.split() if isinstance(value, str) else [value]
for line in sys.stdin.read().splitlines():
    path, *inputs = line.split(",")
    own = runpy.run_path(path)
    for text in (bytes.fromhex(text).decode() for text in inputs):
        data, left = own["Reader"](text.splitlines()), text.split()
        for word in flat([test for _, test in own["read_tests"](data)]):
            is_it = lambda given: given == word if isinstance(word, str) else own["Reader"]([given]).real() == word
            is_number = lambda given: given.replace(".", "", 1).lstrip("-").isdigit()
            left.remove(next(given for given in left if (isinstance(word, str) or is_number(given)) and is_it(given)))
        print(*sorted(set(left)), "|", data.peek())
"#;

fn python(script: &str, stdin: &str) -> String {
    let mut child =
        Command::new("python3").args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn hexadecimal(text: &str) -> String {
    text.bytes().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn its_function_gets_every_word_but_those_that_are_fixed() {
    if !has_python() {
        return;
    }
    let (folder, mut lines, mut all) = (tempfile::tempdir().unwrap(), String::new(), Vec::new());
    for (number, text) in VARIED.lines().chain(FORMS.lines()).filter(|line| !line.starts_with('#')).enumerate() {
        let (spec, path) = (spec(text), folder.path().join(format!("{number}.py")));
        std::fs::write(&path, spec.python_stub(Stub::Brute, false).unwrap_or_else(|error| panic!("{error}"))).unwrap();
        let inputs: Vec<_> = small_cases(&spec).take(12).filter(|input| input.text().len() < 400).collect();
        let fields = inputs.iter().map(|input| format!(",{}", hexadecimal(input.text())));
        lines += &format!("{}{}\n", path.display(), fields.collect::<String>());
        all.extend(inputs.into_iter().map(|input| (text, input)));
    }
    let printed = python(DRIVER, &lines);
    assert_eq!(printed.lines().count(), all.len());
    for (line, (text, input)) in printed.lines().zip(all) {
        let fixed: BTreeSet<_> = text.split('"').skip(1).step_by(2).flat_map(str::split_whitespace).collect();
        let (missed, unread) = line.rsplit_once('|').unwrap();
        let is_right = missed.split_whitespace().all(|word| fixed.contains(word)) && unread.trim().is_empty();
        assert!(is_right, "{text} leaves `{line}` of\n{}", input.text());
    }
}

#[test]
fn each_name_has_the_shape_that_its_place_gives_it() {
    if !has_python() {
        return;
    }
    for (text, has_tests, input, given) in [
        (
            "T: 1..9; repeat T { n: 0..9; a[n]: 1..9 }",
            true,
            "2\n0\n\n2\n5 6\n",
            "{'n': 0, 'a': []} {'n': 2, 'a': [5, 6]}",
        ),
        (
            "N: 1..9; repeat N { k: 1..9; repeat k { v: 1..9 } }",
            false,
            "2 1 7 2 8 9",
            "{'N': 2, 'k': [1, 2], 'v': [[7], [8, 9]]}",
        ),
        (
            r#"Q: 1..9; repeat Q { oneof { "1", x: 1..9 | "2", x: 1..9, y: 1..9 } }"#,
            false,
            "2\n2 3 4\n1 5\n",
            "{'Q': 2, 'kind': [2, 1], 'x': [3, 5], 'y': [4, None]}",
        ),
        (
            r#"repeat 2 { oneof { a: 1..9, b: 1..9 | c: 1..9 } }"#,
            false,
            "1\n2 3\n",
            "{'a': [None, 2], 'b': [None, 3], 'c': [1, None]}",
        ),
        (
            r#"tree 2 { u, v }; repeat 1 { u: 1..2, in: "ab" }"#,
            false,
            "1 2\n2 b\n",
            "{'u': [1], 'v': [2], 'u2': [2], 'in_': ['b']}",
        ),
        (
            r#"H: 1..2; G[H][2]: ".#"; S[1..9]: "a-z ""#,
            false,
            "2\n.#\n##\nab c\n",
            "{'H': 2, 'G': ['.#', '##'], 'S': 'ab c'}",
        ),
        (
            r#"X: 1..10^30, r: 0.0..9.0"#,
            false,
            "100000000000000000000 2.5\n",
            "{'X': 100000000000000000000, 'r': Fraction(5, 2)}",
        ),
    ] {
        let stub = spec(text).python_stub(Stub::Brute, has_tests).unwrap();
        assert!(Stub::Brute.unfilled_line(&stub).is_some());
        let filled = stub.replace(Stub::UNFILLED, "    return str(locals())");
        assert_eq!(Stub::Brute.unfilled_line(&filled), None);
        assert_eq!(python(&filled, input).lines().collect::<Vec<_>>().join(" "), given);
    }
}

#[test]
fn what_it_could_misread_is_refused() {
    let refusal = |text| Spec::parse("--spec", text).unwrap().python_stub(Stub::Brute, false).unwrap_err().to_string();
    assert!(refusal("A[0..3]: 1..9; B[0..3]: 1..9").contains("`A[0..3]: 1..9`, which can be a blank line"));
    assert!(refusal("a: 1..9, b: 1..9; A[gcd(a, b)]: 1..9").contains("too involved"));
}
