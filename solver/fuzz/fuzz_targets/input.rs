//! Any bytes, as a case of each problem: a refusal of one line, or an answer under every task.
#![no_main]

use std::io::sink;

use gavel_solver::{Problem, Task, TurretGame};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for problem in Problem::all() {
        // A short buffer cuts the longest move lists off, with an output error.
        let mut answer = [0; 4096];
        match problem.run(&Task::Answer, input, &mut answer.as_mut_slice()) {
            Ok(()) => {
                let mistakes = problem.mistakes();
                let choice = input.iter().map(|&byte| usize::from(byte)).sum::<usize>() % mistakes.len();
                problem.run(&Task::Mistaken(mistakes[choice]), input, &mut sink()).unwrap();
                let turns = (problem.name() == "turret").then_some(1..=3);
                problem.run(&Task::Explain(turns), input, &mut sink()).unwrap();
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
    if let Ok(game) = TurretGame::parse(input) {
        assert_eq!(game.play(), game.play_plain());
    }
});
