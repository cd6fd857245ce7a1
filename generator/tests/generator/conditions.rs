//! Conditions and bounds mean what a statement means by them, and what is valid is not refused.

use gavel_generator::{Options, text};

use crate::{case, growing, numbers, rows, shrunk, spec};

#[test]
fn a_shrunk_input_keeps_an_earlier_condition_that_a_later_one_could_break() {
    let spec = spec("n: 2..9; A[n]: -1..n; require A != 0; repeat n as i { require abs(A[i]-i) <= 1 }");
    for seed in 0..20 {
        assert_eq!(shrunk(&spec, &case(&spec, &growing(), seed, 0), |_| true).0, "2\n1 1\n");
    }
}

#[test]
fn a_bound_on_a_sum_also_bounds_the_sizes_below_its_terms() {
    for sizes in ["n: 1..1e5, k: 1..n", "n: 1..1e5, m: 1..n, k: 1..m"] {
        let spec = spec(&format!("T: 1..1e5; repeat T {{ {sizes}; S[k]: -1e9..1e9 }}; require sum(n) <= 1e5"));
        let rows = rows(case(&spec, &Options::default(), 1, 0).text());
        assert!(rows[1..].iter().step_by(2).map(|sizes| sizes[0]).sum::<i64>() <= 100_000);
    }
}

#[test]
fn one_index_into_a_list_of_words_is_a_word() {
    for words in [r#"W[M][1..9]: "A-Z""#, r#"repeat M { W[1..9]: "A-Z" }"#] {
        let holds =
            |condition: &str, input: &str| spec(&format!("M: 2; {words}; require {condition}")).validate(input).is_ok();
        for (a, b) in [("AB", "AB"), ("AA", "AB"), ("AB", "ABC"), ("B", "AB"), ("ABA", "AB")] {
            let input = format!("2\n{a}\n{b}\n");
            let expected = [a == b, a != b, a < b, a.len() == b.len(), a[..1] == b[1..2]];
            let conditions =
                ["W[1] == W[2]", "W[1] != W[2]", "W[1] < W[2]", "len(W[1]) == len(W[2])", "W[1][1] == W[2][2]"];
            assert_eq!(conditions.map(|condition| holds(condition, &input)), expected, "{a} {b}");
        }
    }
}

#[test]
fn distinct_words_are_generated_and_shrunk() {
    let spec = spec(r#"M: 2..6; W[M][1..4]: "A-C"; repeat M as i { repeat i-1 as j { require W[i] != W[j] } }"#);
    for index in 0..30 {
        let input = case(&spec, &growing(), 1, index);
        let words: Vec<&str> = input.text().lines().collect();
        assert!((1..words.len()).all(|at| !words[..at].contains(&words[at])), "{words:?}");
        assert_eq!(shrunk(&spec, &input, |_| true).0.len(), "2\nA\nB\n".len());
    }
}

#[test]
fn one_index_into_repeated_numbers_still_counts_through_them_all() {
    let spec = spec("repeat 2 { A[2]: 0..9 }; require A[3] == 7 and A[2][2] == 8");
    assert!(spec.validate("1 2\n7 8\n").is_ok() && spec.validate("7 7\n1 8\n").is_err());
}

#[test]
fn a_loop_of_conditions_is_no_part_of_the_input() {
    let spec = spec("N: 1..20000; A[N]: 1..1e9; repeat N as i { repeat i-1 as j { require A[i] != A[j] + 1 } }");
    assert!(numbers(case(&spec, &growing(), 1, 0).text()).len() > 1);
}

#[test]
fn a_loop_of_conditions_that_would_take_too_long_says_so() {
    let spec = spec("N: 1..1e9; repeat N as i { require i > 0 }");
    assert!(spec.validate("1000\n").is_ok());
    assert!(spec.validate("1000000000\n").unwrap_err().to_string().contains("takes too long"));
}

#[test]
fn an_overflow_that_cannot_matter_is_no_error() {
    for (bound, most) in
        [("min(2^N, 1000)", 1000), ("min(3^N * N - 1, 7)", 7), ("max(1 - 2^N, 5)", 5), ("min((0-2)^N, 9)", 9)]
    {
        let spec = spec(&format!("N: 1..500; x: 0..{bound}; require x <= 10^N"));
        assert!(spec.validate(&format!("500\n{most}\n")).is_ok(), "{bound}");
        assert!(spec.validate(&format!("500\n{}\n", most + 1)).is_err(), "{bound}");
    }
    for bound in ["max(2^N, 5)", "min(2^N - 2^N, 5)", "2^N % 7"] {
        let error = spec(&format!("N: 1..500; x: 0..{bound}")).validate("500\n0\n").unwrap_err();
        assert!(error.to_string().contains("overflows"), "{bound}: {error}");
    }
}

#[test]
fn a_missing_file_is_told_from_a_description() {
    assert!(["input.spec", "my input.SPEC", "specs/a.txt", r"C:\a.spec"].map(text::looks_like_path) == [true; 4]);
    assert!(["N:1..9", "N 1..9", "N: 1..9 # as in a.spec", "\"go\""].map(text::looks_like_path) == [false; 4]);
}

#[test]
fn a_choice_among_conditions_takes_the_one_that_holds_and_changes_no_value() {
    let spec = crate::spec(r#"S[5]: /a*ba*/; repeat 5 as j { oneof { require S[j] == "b" | require S[j] == "a" } }"#);
    for index in 0..20 {
        assert_eq!(crate::case(&spec, &crate::growing(), 1, index).text().matches('b').count(), 1);
    }
}
