//! Any text is refused as a description, or gives inputs that validate and shrink.

#![no_main]

use gavel_generator::{Options, Probe, Spec};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (text, setting) = text.split_once('@').map_or((text, None), |(text, setting)| (text, Some(setting)));
    let Ok(spec) = Spec::parse("fuzz", text) else {
        return;
    };
    let printed = spec.to_string();
    assert_eq!(Spec::parse("printed", &printed).unwrap().to_string(), printed);
    let Ok(narrowed) = setting.map_or(Ok(spec.clone()), |setting| spec.narrowed(setting)) else {
        return;
    };
    let mut options = Options::default();
    options.growing = true;
    let Ok(input) = narrowed.generate(&options, text.len() as u64, text.len() as u64 % 9) else {
        return;
    };
    assert_eq!(spec.validate(input.text()).unwrap().text(), input.text());
    if input.text().len() < 500 {
        let mut probes = 0;
        spec.shrink(&input, &mut |candidate| {
            spec.validate(candidate.text()).unwrap();
            probes += 1;
            match probes {
                12.. => Probe::Stop,
                _ if probes % 4 == 0 => Probe::Fails,
                _ => Probe::Passes,
            }
        });
    }
});
