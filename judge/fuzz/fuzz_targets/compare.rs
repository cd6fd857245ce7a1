//! The comparers on any bytes: each agrees with its plain definition, and every mismatch can be
//! shown.
#![no_main]

use gavel_judge::base::blob::Blob;
use gavel_judge::check::compare::compare;
use gavel_judge::check::excerpt;
use gavel_judge::model::{Comparison, Mode, Tolerance};

fn is_space(byte: &u8) -> bool {
    b" \t\n\x0b\x0c\r".contains(byte)
}

fn trimmed(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !is_space(byte)).map_or(0, |last| last + 1)]
}

fn pieces(text: &[u8], mode: Mode) -> Vec<&[u8]> {
    match mode {
        Mode::Tokens | Mode::Unordered => text.split(is_space).filter(|word| !word.is_empty()).collect(),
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
            compare(&blobs.0, &blobs.1, Comparison { mode, tolerance, ignore_case, exact_integers: false })
                .unwrap()
                .is_match()
        };
        let is_same = pieces(&answer, mode) == pieces(&output, mode);
        assert_eq!(matches(None, false), is_same);
        assert!(matches(Some(Tolerance { absolute: 1e-6, relative: 1e-6 }), true) || !is_same);
    }
    let shown = excerpt::between(&blobs.0, &blobs.1).unwrap();
    assert_eq!(shown.is_some(), answer != output);
    let lines = shown.iter().flat_map(|shown| shown.expected.lines.iter().chain(&shown.actual.lines));
    assert!(lines.flat_map(|line| line.chars()).all(|c| c == '\t' || !c.is_control()));
});
