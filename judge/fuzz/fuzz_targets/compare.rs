//! The comparers on any bytes: each agrees with its plain definition, and every mismatch can be
//! shown. The judge has no library, so this takes in the few files that it needs.
#![no_main]
#![allow(dead_code, reason = "only part of each borrowed file is used")]

#[path = "../../src/base"]
mod base {
    pub(crate) mod blob;
    pub(crate) mod text;
}

#[path = "../../src/check"]
mod check {
    pub(crate) mod compare;
    pub(crate) mod excerpt;
}

#[path = "../../src/problem/comparison.rs"]
mod problem;

use base::blob::Blob;
use check::compare::{Finding, compare};
use check::excerpt::Excerpts;
use problem::{Comparison, Mode, Tolerance};

fn is_space(byte: &u8) -> bool {
    b" \t\n\x0b\x0c\r".contains(byte)
}

fn trimmed(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !is_space(byte)).map_or(0, |last| last + 1)]
}

fn pieces(text: &[u8], mode: Mode) -> Vec<&[u8]> {
    match mode {
        Mode::Tokens => text.split(is_space).filter(|word| !word.is_empty()).collect(),
        Mode::Lines => trimmed(text).split(|&byte| byte == b'\n').map(trimmed).collect(),
        Mode::Exact => vec![text],
    }
}

libfuzzer_sys::fuzz_target!(|parts: [&[u8]; 4]| {
    let [start, answer, output, end] = parts;
    let (answer, output) = ([start, answer, end].concat(), [start, output, end].concat());
    let blobs = (Blob::from(answer.clone()), Blob::from(output.clone()));
    for mode in [Mode::Tokens, Mode::Lines, Mode::Exact] {
        let matches = |tolerance, ignore_case| {
            let finding = compare(&blobs.0, &blobs.1, Comparison { mode, tolerance, ignore_case }).unwrap();
            matches!(finding, Finding::Same | Finding::SameWords(_))
        };
        let is_same = pieces(&answer, mode) == pieces(&output, mode);
        assert_eq!(matches(None, false), is_same);
        assert!(matches(Some(Tolerance { absolute: 1e-6, relative: 1e-6 }), true) || !is_same);
    }
    let shown = Excerpts::between(&blobs.0, &blobs.1).unwrap();
    assert_eq!(shown.is_some(), answer != output);
    let lines = shown.iter().flat_map(|shown| shown.expected.lines.iter().chain(&shown.actual.lines));
    assert!(lines.flat_map(|line| line.chars()).all(|c| c == '\t' || !c.is_control()));
});
