use std::path::Path;

use super::{Script, Stop};

fn script(text: &str) -> Script {
    Script::parse("v.ctd".into(), Path::new("v.ctd"), text).unwrap()
}

/// Each row is a script, the inputs that the language's specification accepts, and those that it refuses.
#[rustfmt::skip]
const ROWS: &[(&str, &[&str], &[&str])] = &[
    ("INT(-5, 10^20) NEWLINE # one", &["-5\n", "0\n", "100000000000000000000\n"], &["-6\n", "01\n", "-0\n", "1", "1\n\n", "+1\n", ""]),
    ("INT(1, 3, n) NEWLINE REPI(i, n, SPACE) INT(0, 9, a[i]) END ASSERT(UNIQUE(a) && i == n)", &["2\n1 2"], &["2\n1 1", "2\n1 2 ", "2\n1"]),
    ("REPI(i, 2) INT(0, 9, x[i]) SPACE INT(0, 9, y[i]) NEWLINE END ASSERT(UNIQUE(x, y))", &["1 1\n1 2\n"], &["1 2\n1 2\n"]),
    ("SET(a[-1] = -1) WHILEI(i, !ISEOF) INT(0, 9, v) ASSERT(!INARRAY(v, a)) SET(a[i] = v) NEWLINE END", &["", "1\n2\n"], &["1\n1\n"]),
    ("FLOAT(0, 1.5)", &["1", "1.50", "15e-1", "0.0"], &["1.51", "1.", ".5", "00.5", "1e1", "1e-01"]),
    // `&&` and `||` have one rank, and `!` takes all that follows.
    ("INT(0, 9, a) ASSERT(a == 1 || a == 2 && a > 1)", &["2"], &["1"]),
    ("INT(0, 9, a) ASSERT(!a > 1 && a < 5)", &["1", "7"], &["3"]),
    (r#"REGEX("[0-9]|[1-9][0-9]") REGEX("(a|ab)(c|bcd)?")"#, &["7a", "70abc", "70abcd"], &["07a", "700a"]),
    (r#"REGEX("[]\\a&&[-]+\\.[^[:digit:]]x+?")"#, &["]\\a&[-.z", "a.\nxx"], &["b.z", "axz", "a.1"]),
    (r#"REGEX("é.", s) ASSERT(STRLEN(s) == 3)"#, &["éa"], &["éé"]),
    ("FLOAT(0, 2., x[0]) SET(x[1] = 2) ASSERT(UNIQUE(x))", &["1.5"], &["2.0"]),
    ("FLOATP(0, 99, 1, 2, x, FIXED) ASSERT(x / 2 > 1)", &["2.1", "2.25"], &["3", "2.125", "2.5e0", "2.0"]),
    (r#"REGEX("[a-c]{2,3}", s) IF(MATCH("!?")) STRING("!") ELSE ASSERT(STRLEN(s) == 2 && s < "b") END"#, &["ab", "ccc!"], &["abc", "ba", "ab?"]),
    (r#"STRING("a\tb\101\\\"")"#, &["a\tbA\\\""], &["a\tb101\\\""]),
    ("INT(-9, 9, n) ASSERT(n / 2 == -1 && n % 2 == -1 && -2^2 == -4 && (1 + 2) * 3 == 9)", &["-3"], &["-2", "-1"]),
    ("SET(a[0] = 1) UNSET(a) SET(a[1] = 2) ASSERT(!INARRAY(1, a)) WHILE(MATCH(\"x\"), SPACE) STRING(\"x\") END", &["x", ""], &["xx"]),
];

#[test]
fn inputs_are_held_to_the_specification() {
    for (text, good, bad) in ROWS {
        let script = script(text);
        good.iter().for_each(|input| assert_eq!(script.check(input.as_bytes()), Ok(()), "{text} on {input:?}"));
        for input in *bad {
            assert!(matches!(script.check(input.as_bytes()), Err(Stop::Refuses(_))), "{text} on {input:?}");
        }
    }
}

#[test]
fn a_refusal_names_both_lines() {
    let stop = script("INT(1, 9) NEWLINE\n\nINT(1, 9)").check(b"1\n12");
    assert_eq!(stop, Err(Stop::Refuses("line 2: 12 is out of its range (line 3 of the script)".into())));
}

#[test]
fn a_fault_of_the_script_is_not_put_down_to_the_input() {
    for (text, cause) in [
        ("\nASSERT(n > 0)", "on its line 2, `n` has no value"),
        ("INT(0, 1.5)", "on its line 1, expected an integer"),
        ("ASSERT(UNIQUE(a))", "on its line 1, `a` has no value"),
        ("SET(n = 9^99999999)", "on its line 1, a number is too large"),
    ] {
        assert_eq!(script(text).check(b""), Err(Stop::Fails(cause.into())));
    }
    for (text, words) in [
        ("SPACE\nINT(1 2)", "v.ctd:2: expected `,`, found `2)`"),
        ("REP(2) SPACE", "expected `END`"),
        ("int", "a command"),
    ] {
        let error = Script::parse(String::new(), Path::new("v.ctd"), text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
