//! A description prints as text that means the same.

use crate::{VARIED, case, growing, spec};

#[test]
fn a_printed_description_generates_the_same_inputs() {
    let oddities = [
        r#"S[3]: "\"\\a"; ""; "x y", c: "\\"; require S[1] != "\"" or not (c == "\\")"#,
        "N: 2..9; A[N]: --1..2^-(-3) distinct sorted; require 1 < N <= (2+1)*3-0",
        "repeat: 1..3; repeat repeat as as { graph[as]: perm }; tree 3 directed base0 { u, v, \"w\" }",
    ];
    for text in VARIED.lines().chain(include_str!("specs/contest.txt").lines()).chain(oddities) {
        let original = spec(text);
        for printed in [format!("{original}"), format!("{original:#}")] {
            let reread = spec(&printed);
            assert_eq!(reread.to_string(), original.to_string());
            for index in 0..3 {
                assert_eq!(case(&reread, &growing(), 1, index).text(), case(&original, &growing(), 1, index).text());
            }
        }
    }
}

#[test]
fn a_description_prints_on_one_line_or_on_many() {
    let spec = spec(
        "T :1 .. 1e4 # tests\nrepeat T{N:2..2e5;tree N{u,v};repeat N - 1{oneof{\"1\"\n|\"2\",x:0..9}}}\nrequire sum(N)<=2e5",
    );
    let (rows, bound) = (r#"repeat N-1 { oneof { "1" | "2", x: 0..9 } }"#, "require sum(N) <= 2e5");
    assert_eq!(spec.to_string(), format!("T: 1..1e4; repeat T {{ N: 2..2e5; tree N {{ u, v }}; {rows} }}; {bound}"));
    assert_eq!(
        format!("{spec:#}"),
        format!("T: 1..1e4\nrepeat T {{\n    N: 2..2e5\n    tree N {{ u, v }}\n    {rows}\n}}\n{bound}\n")
    );
}
