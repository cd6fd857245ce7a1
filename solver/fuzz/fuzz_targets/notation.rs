//! Any two lines, as Hanoi positions: a refusal of one line, or a valid case that reads back.
#![no_main]

use gavel_solver::{Problem, Task};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let (from, to) = text.split_once('\n').unwrap_or((&text, &text));
    let problem = Problem::named("hanoi-distance").unwrap();
    match problem.case_between(from, to) {
        Ok(case) => {
            problem.run(&Task::Answer, case.as_bytes(), &mut std::io::sink()).unwrap();
            let lines: Vec<_> = case.lines().collect();
            assert_eq!(problem.case_between(lines[1], lines[2]).unwrap(), case);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
