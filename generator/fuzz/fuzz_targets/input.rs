//! Any bytes are refused as an input, or read into a valid one. The first byte picks a description.

#![no_main]

use std::sync::LazyLock;

use gavel_generator::{Probe, Spec, shrink_text, text};

static SPECS: LazyLock<Vec<Spec>> = LazyLock::new(|| {
    let descriptions = include_str!("../../tests/generator/specs/contest.txt").lines();
    let descriptions = descriptions.chain(include_str!("../../tests/generator/specs/forms.txt").lines());
    descriptions.map(|text| Spec::parse("fuzz", text).unwrap()).collect()
});

/// Lets every third candidate fail, for a short while.
fn brief_search() -> impl FnMut() -> Probe {
    let mut outcomes = [Probe::Passes, Probe::Passes, Probe::Fails].into_iter().cycle().take(20);
    move || outcomes.next().unwrap_or(Probe::Stop)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else {
        return;
    };
    let Ok(text) = text::decode(bytes) else {
        return;
    };
    assert_eq!(text::decode(text.as_bytes()).unwrap(), text);
    let mut outcome = brief_search();
    shrink_text(&text, &mut |_| outcome());

    let spec = &SPECS[usize::from(choice) % SPECS.len()];
    if let Ok(input) = spec.validate(&text) {
        assert_eq!(input.text(), text);
    }
    if let Ok(input) = spec.read(&text) {
        spec.validate(input.text()).unwrap();
        let mut outcome = brief_search();
        spec.shrink(&input, &mut |candidate| {
            spec.validate(candidate.text()).unwrap();
            outcome()
        });
    }
});
