//! Inputs as people save them, and the errors for bad ones.

use gavel_solver::{INPUT_LIMIT, Task};

use crate::support::{SAMPLE_1, answer, attempt};

/// The same text as different editors, shells and web pages leave it.
fn savings(clean: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    vec![
        clean.trim_end().into(),
        clean.replace('\n', "\r").into(),
        clean.replace(' ', "\t").into(),
        clean.replace(' ', " \u{a0}").replace('\n', "\u{200b}\u{3000} \n").into(),
        format!("\n \n{}", clean.replace('\n', "\n\n  ")).into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        windows.into(),
    ]
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for (problem, clean, expected) in
        [("turret", SAMPLE_1, "17\n"), ("hanoi-pegs", "6 4\n", "17\n"), ("hanoi-distance", "3\nABC\nAAA\n", "5\n")]
    {
        for saved in savings(clean) {
            assert_eq!(attempt(problem, &Task::Answer, &saved).as_deref(), Ok(expected), "{}", saved.escape_ascii());
        }
    }
}

#[test]
fn with_fewer_than_two_turrets_the_answer_is_the_greatest_power() {
    for power in ["0", "7"] {
        assert_eq!(answer("turret", &format!("4 4 9\n0 0 0 0\n0 0 {power} 0\n0 0 0 0\n0 0 0 0")), power);
    }
}

#[test]
fn the_size_limit_is_exact() {
    let padded = |length: usize| attempt("hanoi-count", &Task::Answer, "3".to_owned() + &" ".repeat(length - 1));
    assert_eq!(padded(INPUT_LIMIT).unwrap(), "7\n");
    assert!(padded(INPUT_LIMIT + 1).unwrap_err().contains("limit of 1 MiB"));
}

#[test]
fn errors_name_the_line_and_the_bound() {
    let changed = |old, new| ("turret", SAMPLE_1.replacen(old, new, 1));
    let errors = [
        ("turret", String::new()),
        changed("4 4 1", "4 4"),
        changed("4 4 1", "3 4 1"),
        changed("4 4 1", "4 11 1"),
        changed("4 4 1", "\r\n\r\n4 4 1001"),
        changed("4 4 1", "5 4 1"),
        changed("13", "5001"),
        changed("13", "-1"),
        changed("13", "1.5"),
        changed("13", "123456789012345678901234567890"),
        changed("13", "\u{1b}[2J"),
        changed("13", "13 14"),
        ("turret", SAMPLE_1.repeat(2)),
        ("hanoi-count", "1001".into()),
        ("hanoi-adjacent", "0".into()),
        ("hanoi-moves", "21".into()),
        ("hanoi-disk", "3 4".into()),
        ("hanoi-pegs", "3 2".into()),
        ("hanoi-distance", "3\nAB\nAAA".into()),
        ("hanoi-distance", "3\nABC\nAAd".into()),
        ("hanoi-distance", "3\nA B C\nAAA".into()),
        ("hanoi-path", "17".into()),
        ("hanoi-path", "3\nABC\n".into()),
    ];
    let lines =
        errors.map(|(problem, input)| format!("{problem}: {}", attempt(problem, &Task::Answer, input).unwrap_err()));
    insta::assert_snapshot!(lines.join("\n"));
}
