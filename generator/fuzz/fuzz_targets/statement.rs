//! Any statement and samples, with `@` between them, are refused or give a description that reads the samples.

#![no_main]

use gavel_generator::{Guess, Spec, Statement};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('@');
    let statement = parts.next().and_then(|source| Statement::parse(source).ok());
    let mut samples: Vec<&str> = parts.collect();
    if let Some(statement) = &statement {
        statement.answer_rules();
        samples.extend(statement.samples().iter().map(String::as_str));
    }
    let Ok(guess) = Guess::new(&samples, statement.as_ref()) else {
        return;
    };
    assert!(samples.iter().filter(|sample| guess.spec().read(sample).is_ok()).count() >= guess.samples());
    assert_eq!(Spec::parse("text", guess.text()).unwrap().to_string(), guess.spec().to_string());
});
