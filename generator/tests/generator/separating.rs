//! The condition that sets some inputs apart from the others.

use gavel_generator::{Condition, Input, Spec};

use crate::{numbers, small_cases, spec};

const LIST: &str = "N: 1..100, K: 1..20; A[N]: -20..20";

fn separating(
    description: &Spec,
    inputs: Vec<Input>,
    is_one_test: bool,
    fails: impl Fn(&str) -> bool,
) -> Option<Condition> {
    let (failing, passing): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|input| fails(input.text()));
    let measures = description.measures(&failing[0], is_one_test).unwrap();
    let [failing, passing] =
        [failing, passing].map(|all| Vec::from_iter(all.iter().map(|own| measures.of(own).unwrap())));
    measures.condition(&Vec::from_iter(&failing), &Vec::from_iter(&passing))
}

#[test]
fn a_condition_is_found_in_plain_words_and_means_the_same_after_require() {
    type Fails = fn(i64, i64, &[i64]) -> bool;
    let examples: [(&str, Fails); 9] = [
        ("N = 1", |n, _, _| n == 1),
        ("N = K", |n, k, _| n == k),
        ("N = 2 or K = 1", |n, k, _| n == 2 || k == 1),
        ("N is odd and some A is 0", |n, _, a| n % 2 == 1 && a.contains(&0)),
        ("every A < 0", |_, _, a| a.iter().all(|&own| own < 0)),
        ("some A equals K", |_, k, a| a.contains(&k)),
        ("the sum of A > K", |_, k, a| a.iter().sum::<i64>() > k),
        ("some A occurs twice", |_, _, a| (1..a.len()).any(|at| a[..at].contains(&a[at]))),
        ("A is sorted", |_, _, a| a.is_sorted()),
    ];
    let description = spec(LIST);
    for (words, fails) in examples {
        let fails = |text: &str| {
            let all = numbers(text);
            fails(all[0], all[1], &all[2..])
        };
        let condition = separating(&description, small_cases(&description).take(600).collect(), false, fails).unwrap();
        assert_eq!(condition.words(), words);
        let meeting = description.requiring("when", &condition.text()).unwrap();
        for input in small_cases(&description).skip(600).take(100) {
            assert_eq!(meeting.read(input.text()).is_ok(), fails(input.text()), "{words}: {}", input.text());
        }
        assert!(small_cases(&meeting).take(15).all(|input| fails(input.text())), "{words}");
    }
}

#[test]
fn letters_are_quoted_as_the_language_needs() {
    let description = spec(r#"S[1..9]: "a\"\\""#);
    let inputs = small_cases(&description).take(300).collect();
    let condition = separating(&description, inputs, false, |text| !text.contains('"')).unwrap();
    assert_eq!(condition.text(), r#"count(S == "\"") == 0"#);
}

#[test]
fn there_is_none_where_nothing_simple_tells_the_inputs_apart() {
    let description = spec(LIST);
    let fails = |text: &str| {
        text.bytes().fold(7_u32, |hash, byte| hash.wrapping_mul(2_654_435_761) ^ u32::from(byte)) % 251 < 99
    };
    assert_eq!(separating(&description, small_cases(&description).take(600).collect(), false, fails), None);
}

#[test]
fn what_holds_for_one_test_holds_for_every_file_that_has_it() {
    type Fails = fn(&[i64]) -> bool;
    let description = spec("T: 1..4; repeat T { N: 1..9; A[N]: 0..9 }");
    let (tests, single) = (description.last_rows().unwrap(), description.narrowed("T=1").unwrap());
    let examples: [(&str, Fails); 3] = [
        ("count(N == 2) > 0", |test| test[0] == 2),
        ("count(A == 0) > 0", |test| test[1..].contains(&0)),
        ("(T > 1 or sorted(A))", |test| test[1..].is_sorted()),
    ];
    for (text, fails) in examples {
        let inputs = small_cases(&single).take(400).collect();
        let condition = separating(&single, inputs, true, |own| fails(&numbers(own)[1..])).unwrap();
        assert_eq!(condition.text_for_any_input(), text);
        let meeting = description.requiring("when", text).unwrap();
        for input in small_cases(&description).take(100) {
            let has_failing = tests.split(input.text()).texts.iter().any(|test| fails(&numbers(test)));
            assert!(!has_failing || meeting.read(input.text()).is_ok(), "{text}: {}", input.text());
        }
    }
}
