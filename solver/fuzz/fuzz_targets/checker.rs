//! Any bytes, as an output of hanoi-path: only the case's two shortest routes are accepted.
#![no_main]

use gavel_solver::{Check, check_hanoi_path};

const ROUTES: [[&str; 4]; 2] = [["3", "1:A->C", "2:B->A", "1:C->B"], ["3", "2:B->C", "1:A->B", "2:C->A"]];

libfuzzer_sys::fuzz_target!(|output: &[u8]| {
    let text = String::from_utf8_lossy(output);
    let is_shortest = ROUTES.iter().any(|&route| text.split_ascii_whitespace().eq(route));
    match check_hanoi_path(b"2\nAB\nBA\n", output, b"3\n") {
        Check::Accepted(_) => assert!(is_shortest),
        Check::Wrong(message) | Check::Malformed(message) => {
            assert!(!is_shortest && !message.contains(char::is_control))
        }
        Check::Failed(message) => panic!("an output made the checker fail: {message}"),
    }
});
