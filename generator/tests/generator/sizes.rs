//! The schedule reaches a description's largest sizes early, or says that it cannot.

use gavel_generator::{Input, Spec};

use crate::{FORMS, case, growing, spec};

fn first_cases(spec: &Spec) -> impl Iterator<Item = Input> {
    (0..40).map(|index| case(spec, &growing(), 1, index))
}

#[test]
fn every_form_is_drawn_at_full_size() {
    for description in FORMS.lines() {
        let spec = spec(description);
        // The first full-size case is the tenth.
        let input = case(&spec, &growing(), 1, 9);
        assert_eq!(input.shortfall(), None, "{description}");
        spec.validate(input.text()).unwrap_or_else(|error| panic!("{description}: {error}"));
    }
}

#[test]
fn sizes_that_compete_each_reach_their_greatest() {
    let examples: [(&str, &[&str]); 9] = [
        ("T: 1..100; repeat T { N: 1..2000; A[N]: 1..9 }; require sum(N) <= 2000", &["T=1, N=2000", "T=100, N<=20"]),
        ("T: 1..100; repeat T { N: 1..2000 }; require sum(N) <= 2000", &["T=100", "T=1"]),
        ("T: 2..9; repeat T { N: 1..500; A[N]: 1..9 }; require sum(N) <= 500", &["T=2, N<=499"]),
        ("H: 1..900, W: 1..900; G[H][W]: 0..1; require H*W <= 3600", &["H=900, W=4", "H=4, W=900", "H=60, W=60"]),
        ("N: 1..999, M: 1..999; A[N]: 0..1; B[M]: 0..1; require N + M <= 1000", &["N=999, M=1", "N=1, M=999"]),
        (
            r#"N: 1..500; repeat N { S[1..2000]: "ab" }; require sum(len(S)) <= 2000"#,
            &["N=1, len(S)=2000", "N=500, len(S)<=4"],
        ),
        ("N: 2..3000; repeat N { x: 1..1e9 }; repeat N-1 as i { require x[i] < x[i+1] }", &["N=3000"]),
        ("N: 1..3000; A[N]: 1..3000; repeat N as i { repeat i-1 as j { require A[i] != A[j] } }", &["N=3000"]),
        // There are 168 primes below 1000.
        ("N: 1..500; repeat N { p: 2..1000 prime distinct }", &["N=168"]),
    ];
    for (description, wanted) in examples {
        let summaries: Vec<_> = first_cases(&spec(description))
            .inspect(|input| assert_eq!(input.shortfall(), None))
            .map(|input| input.summary())
            .collect();
        assert!(
            wanted.iter().all(|sizes| summaries.iter().any(|summary| summary == sizes)),
            "{description}: {summaries:?}"
        );
    }
}

#[test]
fn a_case_that_stays_small_names_the_clause() {
    let spec = spec(
        "N: 1..5000\nA[N]: 1..1e9\nrequire sum(A % 7 * A) % 1000 == 0 or N < 9\nrequire sum(A % 11 * A) % 999 == 1 or N < 9",
    );
    let warning = first_cases(&spec).find_map(|input| input.shortfall().map(str::to_owned)).unwrap();
    assert!(warning.starts_with("--spec:3:1: no large input was found") && warning.contains("with N="), "{warning}");
}
