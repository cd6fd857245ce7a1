//! Pins the bytes that seeds give. Whoever changes these snapshots raises `Edition::NEWEST`.

use gavel_generator::{Options, Style};
use insta::assert_snapshot;

use crate::{FORMS, MAZE, SEVERAL_TESTS, TREE_QUERIES, TURRET, VARIED, WEIGHTED_GRAPH, case, growing, spec, styled};

/// FNV-1a of the first `count` cases.
fn digest(description: &str, options: &Options, count: u64) -> String {
    digest_of(description, options, 0..count)
}

fn digest_of(description: &str, options: &Options, indices: impl IntoIterator<Item = u64>) -> String {
    let spec = spec(description);
    let bytes = indices.into_iter().flat_map(|index| case(&spec, options, 7, index).into_text().into_bytes());
    format!(
        "{:016x}",
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    )
}

pub(crate) fn style_names() -> Vec<String> {
    let listing = "?".parse::<Style>().unwrap_err().to_string();
    listing.split_once("the styles are ").unwrap().1.split(", ").map(str::to_owned).collect()
}

#[test]
fn first_cases() {
    let cases = |description| (0..3).map(move |index| case(&spec(description), &growing(), 42, index));
    let shown = [TURRET, SEVERAL_TESTS, TREE_QUERIES, WEIGHTED_GRAPH, MAZE].into_iter().flat_map(cases);
    assert_snapshot!(shown.map(|input| format!("# {}\n{}", input.summary(), input.text())).collect::<String>());
}

#[test]
fn every_style() {
    let everything = r#"N: 2..12, M: N..30, K: 1..1e9; G[N][M]: -9..99; S[1..9]: "a-z"; P[N]: perm
        graph N, M connected { u, v }; repeat N { oneof { "1", x: 1..N | "2", d: -1e18..1e18 } }"#;
    let line = |name: String| format!("{} {name}\n", digest(everything, &styled(&name), 20));
    assert_snapshot!(style_names().into_iter().map(line).collect::<String>());
}

#[test]
fn the_whole_schedule() {
    let description =
        "T: 1..5; repeat T { N: 1..600, K: 1..1e9; A[N]: 1..1e9; tree N { u, v } }; require sum(N) <= 700";
    assert_snapshot!(format!(
        "{}\n{}",
        digest(description, &growing(), 2_100),
        digest(TURRET, &Options::default(), 500)
    ));
}

#[test]
fn contest_descriptions() {
    let line = |description| format!("{} {description}\n", digest(description, &growing(), 7));
    assert_snapshot!(include_str!("specs/contest.txt").lines().map(line).collect::<String>());
}

#[test]
fn comments_and_names_do_not_change_a_case() {
    let renamed = "rows: 4..10, columns: 4..10, turns: 1..1e3; P[rows][columns]: 0..5000; require count(P != 0) >= 2";
    assert_eq!(digest(renamed, &growing(), 50), digest(TURRET, &growing(), 50));
}

/// Each description gives small cases, a larger one, and two in a style of its own.
#[test]
fn varied_descriptions() {
    let styles = style_names().into_iter().filter(|name| !["greatest", "large"].contains(&name.as_str()));
    let line = |(description, style): (&str, String)| {
        let mut options = styled(&style);
        options.growing = true;
        let scheduled = digest_of(description, &growing(), (0..9).chain([15, 63]));
        format!("{scheduled} {} {style}: {description}\n", digest(description, &options, 2))
    };
    assert_snapshot!(FORMS.lines().chain(VARIED.lines().step_by(3)).zip(styles.cycle()).map(line).collect::<String>());
}
