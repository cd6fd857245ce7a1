//! The validator in Python says of each input what the library says.

use std::io::Write;
use std::process::{Command, Stdio};

use gavel_generator::{Input, Spec};

use crate::{FORMS, VARIED, growing, spec};

/// Reads a validator's path and its inputs in hexadecimal from each line, and prints 1 or 0 for each input.
const DRIVER: &str = r#"
import runpy, sys
for line in sys.stdin.read().splitlines():
    path, *inputs = line.split(",")
    own = runpy.run_path(path)
    print("".join(str(int(not own["objection"](bytes.fromhex(text).decode(), own["description_0"]()))) for text in inputs))
"#;

pub(crate) fn has_python() -> bool {
    let found = Command::new("python3").arg("--version").output().is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "python3 is missing, and CI skips nothing");
        std::io::stderr()
            .write_all(b"skipped a test of what is written in Python: python3 is not installed\n")
            .unwrap();
    }
    found
}

/// Copies of `text` with one thing wrong, or at least different. `seed` picks the places.
fn damaged(text: &str, seed: usize) -> Vec<String> {
    let words: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let pick = |count: usize, turn: usize| (seed * 7919 + turn * 104_729 + turn * turn) % count.max(1);
    let mut all = vec![text.trim_end().to_owned(), format!("{text}\n"), text.replace('\n', "\r\n")];
    for turn in (0..24).filter(|_| !words.is_empty()) {
        let at = pick(words.len(), turn);
        let (word, gap) = words[at].split_at(words[at].len() - 1);
        let (other, number) = (words[pick(words.len(), turn + 31)].trim_end(), word.parse::<i128>().ok());
        let mut letters: Vec<char> = word.chars().collect();
        let (place, last) = (pick(letters.len(), turn), letters.len().saturating_sub(1));
        let new = match turn % 12 {
            0 | 1 if number.is_some() => (number.unwrap() + [1, -1][turn % 2]).to_string(),
            2 => ["0", "-"][turn / 12].to_owned() + word,
            3 => word.to_owned() + ["0", " "][turn / 12],
            4 | 5 => other.to_owned(),
            6 => word.chars().skip(1).collect(),
            7 => format!("{word} {other}"),
            8 => ["1", "0"][turn / 12].to_owned(),
            _ if turn % 2 == 0 => {
                letters.iter().map(|&own| if own == letters[place] { letters[0] } else { own }).collect()
            }
            _ if !letters.is_empty() => {
                letters.swap(place, last);
                letters.into_iter().collect()
            }
            _ => "x".to_owned(),
        };
        all.push(format!("{}{new}{gap}{}", words[..at].concat(), words[at + 1..].concat()));
    }
    for turn in (0..6).filter(|_| !lines.is_empty()) {
        let (mut lines, one, other) = (lines.clone(), pick(lines.len(), turn), pick(lines.len(), turn + 17));
        match turn % 3 {
            0 => lines.swap(one, other),
            1 => lines[one] = lines[other],
            _ => drop(lines.remove(one)),
        }
        all.push(lines.concat());
    }
    all
}

/// Asserts that both agree on small inputs of each description, and returns how many were valid and how many not.
pub(crate) fn compare(specs: &[Spec], inputs_each: u64) -> (usize, usize) {
    let folder = tempfile::tempdir().unwrap();
    let (mut request, mut asked) = (String::new(), Vec::new());
    for (number, spec) in specs.iter().enumerate() {
        let path = folder.path().join(format!("{number}.py"));
        std::fs::write(&path, spec.python_validator(&[])).unwrap();
        let drawn = (0..inputs_each).filter_map(|index| spec.generate(&growing(), index / 4, 3 + index % 4 * 3).ok());
        let valid = drawn.map(Input::into_text).filter(|text| text.len() < 3000);
        let inputs: Vec<String> =
            valid.enumerate().flat_map(|(seed, text)| [damaged(&text, seed + number), vec![text]].concat()).collect();
        let hex = |text: &String| text.bytes().fold(",".to_owned(), |all, byte| all + &format!("{byte:02x}"));
        request += &format!("{}{}\n", path.display(), inputs.iter().map(hex).collect::<String>());
        asked.push(inputs);
    }
    let mut python =
        Command::new("python3").args(["-c", DRIVER]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    python.stdin.take().unwrap().write_all(request.as_bytes()).unwrap();
    let output = python.wait_with_output().unwrap();
    let answers = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "it fails on {:?}", specs.get(answers.lines().count()));

    let (mut counts, mut disagreements) = ((0, 0), Vec::new());
    for ((spec, inputs), answers) in specs.iter().zip(&asked).zip(answers.lines()) {
        let ours = inputs.iter().map(|input| spec.validate(input).map(drop));
        let mut differing =
            ours.zip(answers.chars()).zip(inputs).filter(|((ours, theirs), _)| ours.is_ok() != (*theirs == '1'));
        disagreements.extend(differing.next().map(|((ours, _), input)| format!("{spec}\n{input:?}: {ours:?}")));
        counts = (counts.0 + answers.matches('1').count(), counts.1 + answers.matches('0').count());
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n\n"));
    counts
}

#[test]
fn it_agrees_on_valid_and_damaged_inputs_of_every_form() {
    if !has_python() {
        return;
    }
    let lines = VARIED.lines().chain(FORMS.lines()).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let specs: Vec<Spec> = lines.map(spec).collect();
    let (valid, invalid) = compare(&specs, 4);
    println!("{} descriptions, {valid} valid inputs and {invalid} invalid ones", specs.len());
    assert!(valid > 2000 && invalid > 2000, "{valid} and {invalid}");
}

#[test]
fn as_a_command_it_keeps_to_the_bounds_that_are_named() {
    if !has_python() {
        return;
    }
    let whole = spec("N: 1..100; A[N]: 0..9");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("validate.py");
    std::fs::write(&path, whole.python_validator(&[("small", &whole.narrowed("N=1..2").unwrap())])).unwrap();
    let run = |args: &[&str], input: &[u8]| {
        std::fs::write(folder.path().join("input"), input).unwrap();
        let input = std::fs::File::open(folder.path().join("input")).unwrap();
        let output = Command::new("python3").arg(&path).args(args).stdin(input).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(run(&[], b"3\n1 2 3\n"), (42, String::new()));
    assert_eq!(run(&["--bounds", "small"], b"3\n1 2 3\n"), (43, "line 1: N is 3, which is out of its range\n".into()));
    assert_eq!(run(&[], b"3\n1 \xff 3\n").0, 43);
}
