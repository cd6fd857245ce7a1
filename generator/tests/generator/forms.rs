//! Each form of input generates, validates, shrinks and prints back.

use gavel_generator::{Options, Value};
use insta::assert_snapshot;

use crate::{FORMS, case, growing, shrunk, spec, styled};

#[test]
fn every_form_generates_validates_prints_back_and_shrinks_to_a_few_values() {
    for description in FORMS.lines() {
        let spec = spec(description);
        assert_eq!(spec.to_string(), description);
        for (seed, index) in (0..3).flat_map(|seed| [0, 2, 4, 6, 8, 15].map(|index| (seed, index))) {
            let input = case(&spec, &growing(), seed, index);
            let shown = format!("{description}\n{}", input.text());
            assert_eq!(spec.validate(input.text()).expect(&shown).text(), input.text());
            assert_eq!(spec.read(&input.text().replace('\n', " \r\n")).expect(&shown).text(), input.text());
            let (smallest, _) = shrunk(&spec, &input, |_| true);
            assert!(smallest.split_whitespace().count() <= 10, "{shown}shrank to\n{smallest}");
        }
    }
}

#[test]
fn the_least_input_that_fails_is_found_within_each_form() {
    type Fails = fn(&str) -> bool;
    fn last(text: &str) -> &str {
        text.lines().last().unwrap()
    }
    let examples: [(&str, &str, Fails, &str); 9] = [
        (r#"N: 1..99; S[2*N]: brackets "()[]""#, "5 [()]([[]])", |text| text.contains("[["), "2\n[[]]\n"),
        ("P: 2..1e9 prime", "999999937", |text| last(text).len() > 2, "101\n"),
        ("x: -9.000..9.000", "7.314", |text| last(text).parse::<f64>().unwrap() > 2.5, "2.501\n"),
        ("X: 1..10^99", "98765432109876543210987654321", |text| last(text).len() > 3, "1000\n"),
        (
            "N: 1..99; P[N-1]: parents",
            "7 5 7 2 6 1 4",
            |text| last(text).split(' ').any(|parent| parent > "1"),
            "3\n1 2\n",
        ),
        ("S: /anta[a-z]{0,7}tica/", "antarcxztica", |text| text.contains('z'), "antaztica\n"),
        (
            r#"repeat 1..9 { a: 0..3, b: 0..3 } until "0 0""#,
            "1 2\n3 3\n2 0\n0 0",
            |text| text.starts_with('3'),
            "3 0\n0 0\n",
        ),
        (
            r#"Q: 1..99; let S = {}; repeat Q { oneof { "add", x: 1..99; S += x | "del", x: from S; S -= x } }"#,
            "7 add 5 add 9 add 70 del 5 add 8 del 70 del 9",
            |text| text.contains("del"),
            "2\nadd 1\ndel 1\n",
        ),
        (
            "N: 1..99; repeat N { p: 1..N distinct }",
            "6 4 6 1 3 2 5",
            |text| !text.lines().skip(1).is_sorted(),
            "2\n2\n1\n",
        ),
    ];
    for (description, start, fails, least) in examples {
        let spec = spec(description);
        assert_eq!(shrunk(&spec, &spec.read(start).unwrap(), fails).0, least, "{description}");
    }
}

#[test]
fn invalid_inputs_are_named_by_their_line() {
    let stateful = r#"let S = {}; repeat 3 { oneof { "add", x: 1..9; S += x | "del", x: from S; S -= x } }"#;
    let polygon = "polygon 4 counterclockwise { x: 0..9, y: 0..9 }";
    let examples = [
        ("repeat 3 distinct { a: 1..9, b: 1..9 }", "1 2/2 1/1 2/"),
        ("repeat 3 distinct(a) { a: 1..9, b: 1..9 }", "1 2/1 3/2 2/"),
        ("repeat 3 { x: 1..9 distinct sorted }", "1/5/4/"),
        ("repeat 3 { x: 1..9 distinct sorted }", "1/5/5/"),
        ("A[3][1]: 1..9 decreasing", "5/6/1/"),
        (r#"W[3][1..3]: "ab" distinct"#, "ab/a/ab/"),
        (r#"W[3][1..3]: "ab" sorted"#, "a/b/ab/"),
        ("G[3][2]: {0, 2, 100..102}", "0 2/1 100/0 0/"),
        (r#"c: {"left", "right"}"#, "up/"),
        ("x: -5.00..5.00", "1.5/"),
        ("x: -5.00..5.00", "-0.00/"),
        ("x: -5.00..5.00", "1.505/"),
        ("x: -5.00..5.00", "5.01/"),
        ("x: -5.00..5.00", "1e0/"),
        ("l: 0.0..1.0, r: 0.0..1-l", "0.7 0.4/"),
        (r#"repeat 1..5 { a: 0..3, b: 0..3 } until "0 0""#, "0 0/0 0/"),
        (r#"repeat 1..5 { a: 0..3, b: 0..3 } until "0 0""#, "1 1/"),
        (r#"repeat 1..5 { a: 0..3, b: 0..3 } until "0 0""#, "1 1/0 0/2 2/0 0/"),
        ("P[3] as i: 1..i", "1 3 1/"),
        ("P[3][1]: parents", "1/4/3/"),
        ("P[3]: parents root -1", "-1 1 -1/"),
        ("P[3]: parents roots -1", "-1 0 1/"),
        (r#"S[4]: brackets "()[]""#, "([)]/"),
        (r#"S[4]: brackets "()[]""#, "())(/"),
        (r#"S[4]: brackets "()[]""#, "((()/"),
        ("P[2]: 2..99 prime", "2 91/"),
        ("A[2]: 1..9; x: from A", "3 5/4/"),
        (r#"W[2][1..3]: "ab"; q: from W"#, "ab/b/a/"),
        (r#"S[1..9]: "a-z ""#, "a  b/"),
        (r#"S[1..9]: "a-z ""#, "a b /"),
        ("t: /[0-2][0-9]:[0-5][0-9]/", "12:60/"),
        ("X: 1..10^20", "007/"),
        ("X: 1..10^20", "100000000000000000001/"),
        ("X: 1..10^20", "1000000000000000000000/"),
        ("L: 1..10^20, R: 1..10^20; require L <= R", "10 9/"),
        (r#"S[1..3]: "ab", T[1..3]: "ab"; require S != T"#, "a ab/"),
        (stateful, "add 1/del 2/add 3/"),
        (stateful, "add 1/del 1/del 1/"),
        ("graph 2, 3 distinct { u, v }", "1 1/1 2/2 1/"),
        ("graph 3, 2 directed reach(1, 3) { u, v }", "1 2/3 2/"),
        (r##"G[3][2]: ".#"; K: 1..9; require connected(G == "#")"##, "#./.#/.#/5/"),
        (polygon, "0 0/5 5/5 0/0 5/"),
        (polygon, "0 0/0 5/5 5/5 0/"),
        (polygon, "0 0/2 0/5 0/0 5/"),
        ("polygon 4 convex { x: 0..9, y: 0..9 }", "0 0/9 0/1 1/0 9/"),
        ("polygon 4 rectilinear { x: 0..9, y: 0..9 }", "0 0/9 0/9 9/1 9/"),
    ];
    let entry = |(description, text): (&str, &str)| {
        format!("{description}  {text}\n    {}\n", spec(description).validate(&text.replace('/', "\n")).unwrap_err())
    };
    assert_snapshot!(examples.into_iter().map(entry).collect::<String>());
}

#[test]
fn reals_may_have_any_allowed_number_of_decimals_and_keep_their_spelling() {
    let spec = spec("A[4]: -1..1 decimals 0..3; require sum(A) == 0.25");
    let input = spec.validate("0.500 -1 0.7 0.05\n").unwrap();
    assert_eq!(input.text(), "0.500 -1 0.7 0.05\n");
    assert_eq!(input.values("A"), [Value::List(["0.5", "-1", "0.7", "0.05"].map(|x| Value::Number(x.into())).into())]);
    assert_eq!(spec.read("+.5 -1. 0.70000 00.05").unwrap().text(), "0.5 -1 0.7 0.05\n");
}

#[test]
fn big_bounds_are_exact() {
    for (bound, digits) in [
        ("2^64-1", "18446744073709551615"),
        ("2^128", "340282366920938463463374607431768211456"),
        ("5*10^40-1", "49999999999999999999999999999999999999999"),
        ("1e40+7", "10000000000000000000000000000000000000007"),
    ] {
        assert_eq!(
            case(&spec(&format!("X: {bound}, Y: -({bound})")), &growing(), 0, 0).text(),
            format!("{digits} -{digits}\n")
        );
    }
}

#[test]
fn settings_narrow_the_new_forms() {
    for (description, setting, only) in [
        ("x: 0.00..5.00", "x=1.5", "1.50\n"),
        ("x: {1, 5, 9}", "x=2..8", "5\n"),
        ("x: 2..99 prime", "x=90..99", "97\n"),
        (r#"c: {"left", "right"}"#, r#"c="right""#, "right\n"),
        ("X: 1..10^99", "X=10^20", "100000000000000000000\n"),
    ] {
        assert_eq!(case(&spec(description).narrowed(setting).unwrap(), &Options::default(), 1, 0).text(), only);
    }
}

#[test]
fn worst_cases_have_their_shapes() {
    let drawn = |description, style| case(&spec(description), &styled(style), 1, 0).into_text();
    assert_eq!(drawn(r#"S[8]: brackets "()""#, "path"), "(((())))\n");
    assert_eq!(drawn(r#"S[8]: brackets "()""#, "star"), "()()()()\n");
    assert_eq!(drawn("P[4]: parents", "star"), "1 1 1 1\n");
    assert_eq!(drawn("P: 2..1e9 prime", "greatest"), "999999937\n");
    assert_eq!(drawn("x: -5.00..5.00, y: {-1, 4..6}", "least"), "-5.00 -1\n");
}

#[test]
fn a_discard_applies_to_any_line_or_number_of_the_answer() {
    let spec = spec(r#"x: 1..9; discard if answer == "-1"; discard if answer > 1e18; discard if answer == /No .*/"#);
    let clause = |answer| spec.discards_answer(answer).map(|clause| &clause["discard if answer ".len()..]);
    assert_eq!(
        ["5\n-1 \n", "7 1000000000000000001\n", "2e18\n", "No way\n"].map(clause),
        ["== \"-1\"", "> 1e18", "> 1e18", "== /No .*/"].map(Some)
    );
    assert_eq!(["-1 5\n", "1000000000000000000\n", "-99999999999999999999\n", "Infinity\n", ""].map(clause), [None; 5]);
    assert_eq!(spec.discards_failed_assertion(), None);
}

#[test]
fn the_keywords_of_forms_are_free_as_names() {
    let named = spec("parents: 1..9, from: parents..9, line: from, let: 1, in: 1, prime: 1; discard[let]: in..prime");
    named.validate("2 3 3 1 1 1\n1\n").unwrap();
}
