//! What a user is told about a wrong description, setting or input.

use gavel_generator::{Edition, Options, Spec, Style};
use insta::assert_snapshot;

use crate::{MAZE, SEVERAL_TESTS, TREE_QUERIES, TURRET, WEIGHTED_GRAPH, spec, styled};

fn transcript<'a>(examples: impl IntoIterator<Item = &'a str>, complain: impl Fn(&str) -> Option<String>) -> String {
    let entry = |example| format!("{}\n\n", complain(example).unwrap_or_else(|| panic!("{example} is accepted")));
    examples.into_iter().map(entry).collect()
}

fn refusal(text: &str) -> Option<String> {
    match Spec::parse("--spec", text) {
        Ok(spec) => spec.generate(&Options::default(), 1, 0).err().map(|error| error.to_string()),
        Err(error) => Some(error.to_string()),
    }
}

#[test]
fn mistakes_in_descriptions() {
    let several_lines = ["", "# 개수\n개수: 1..9\n\tA[갯수]: 1..9\r\n", "T: 1..9\nrepeat T {\n  N: 1..9\n"];
    assert_snapshot!(transcript(include_str!("specs/mistaken.txt").lines().chain(several_lines), refusal));
}

#[test]
fn descriptions_that_cannot_be_satisfied_or_are_too_large() {
    assert_snapshot!(transcript(include_str!("specs/impossible.txt").lines(), refusal));
}

#[test]
fn descriptions_past_the_limits() {
    let fields: Vec<_> = (0..300).map(|at| format!("x{at}: 0..1")).collect();
    for (text, limit) in [
        (format!("N: 1..{}1", "(".repeat(10_000)), "nests at most 32"),
        (format!("N: 1..{}1", "-".repeat(10_000)), "nests at most 32"),
        (format!("N: 1..9; require {}N", "not ".repeat(10_000)), "nests at most 32"),
        (format!("N: 1..9; M: 1..N{}", "+N".repeat(10_000)), "at most 200 terms"),
        ("repeat 2 { ".repeat(1_000), "nest at most 8"),
        (fields.join("\n"), "at most 200 fields"),
        (format!("N: 1..9{}", "; require N > 0".repeat(300)), "at most 200 conditions"),
        ("1 ".repeat(40_000), "at most 64 KiB"),
    ] {
        let message = refusal(&text).unwrap();
        assert!(message.contains(limit) && message.len() < 600, "{message}");
    }
}

#[test]
fn a_description_too_large_to_generate_can_be_read_and_narrowed() {
    let spec = spec("N: 1..1e9; A[N]: 1..9");
    assert!(spec.generate(&styled("least"), 0, 0).is_err());
    assert_eq!(spec.read("2 3 4").unwrap().text(), "2\n3 4\n");
    assert_eq!(spec.narrowed("N=1..2").unwrap().generate(&styled("greatest"), 0, 0).unwrap().text(), "2\n9 9\n");
}

#[test]
fn mistakes_in_settings() {
    let (turret, maze) = (spec(TURRET), spec(MAZE));
    let on_turret = ["k=5", "K", "K=", "K=0..5", "K=2000", "K=9..1", "K=1,N=4", "N=K", "len(G)=3", "K=\"a\""];
    let on_maze = ["G=1", "C=\"UX\"", "len(C)=0..5"];
    let complain = |spec: &Spec, setting: &str| spec.narrowed(setting).err().map(|error| error.to_string());
    assert_snapshot!(
        transcript(on_turret, |text| complain(&turret, text)) + &transcript(on_maze, |text| complain(&maze, text))
    );
}

#[test]
fn unknown_styles_and_editions() {
    assert_snapshot!("unifrom".parse::<Style>().unwrap_err());
    assert_eq!(Edition::try_from(3).unwrap(), Edition::NEWEST);
    assert!([0, 1, 2, 4].iter().all(|&other| Edition::try_from(other).is_err()));
}

#[test]
fn invalid_inputs() {
    let board = "1 2 0 0/0 0 0 0/0 0 0 0/";
    let examples = [
        (TURRET, String::new()),
        (TURRET, "3 4 1/".to_owned()),
        (TURRET, "4 4/".to_owned()),
        (TURRET, "4 4 1 1/".to_owned()),
        (TURRET, "4 4 01/".to_owned()),
        (TURRET, "4 4 1.5/".to_owned()),
        (TURRET, "4 4 99999999999999999999/".to_owned()),
        (TURRET, "4\t4 1/".to_owned()),
        (TURRET, "4  4 1/".to_owned()),
        (TURRET, " 4 4 1/".to_owned()),
        (TURRET, "4 4 1 /".to_owned()),
        (TURRET, "4 4 1\r/".to_owned()),
        (TURRET, format!("4 4 1//{board}")),
        (TURRET, format!("4 4 1/{board}")),
        (TURRET, format!("4 4 1/{board}0 0 5001 0/")),
        (TURRET, format!("4 4 1/{board}0 0 0 0")),
        (TURRET, format!("4 4 1/{board}0 0 0 0//")),
        (TURRET, format!("4 4 1/{board}0 0 0 0/7/")),
        (TURRET, "4 4 1/0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 9/".to_owned()),
        (SEVERAL_TESTS, "1/2 3/".to_owned()),
        (SEVERAL_TESTS, "1/3 1/2 1 2/".to_owned()),
        (SEVERAL_TESTS, "1/2 2/1 2/5 4/".to_owned()),
        (TREE_QUERIES, "4 1/0 0 0 0/1 2/2 1/3 4/".to_owned()),
        (TREE_QUERIES, "2 1/0 0/1 3/".to_owned()),
        (TREE_QUERIES, "2 2/0 0/1 2/2 1 2/3 1 1/".to_owned()),
        (TREE_QUERIES, "2 1/0 0/1 2/2 2 1/".to_owned()),
        (TREE_QUERIES, "2 2/0 0/1 2/2 1 2/".to_owned()),
        (WEIGHTED_GRAPH, "3 3/1 2 1/2 1 1/2 3 1/".to_owned()),
        (WEIGHTED_GRAPH, "3 2/1 1 1/2 3 1/".to_owned()),
        (WEIGHTED_GRAPH, "4 3/1 2 1/2 3 1/3 1 1/".to_owned()),
        (WEIGHTED_GRAPH, "2 1/1 2 1/2 2/".to_owned()),
        (MAZE, "2 2/.S/.x/".to_owned()),
        (MAZE, "2 2/.S/.../".to_owned()),
        (MAZE, "2 2/SS/../U/".to_owned()),
        ("graph 4, 4 directed acyclic { u, v }", "1 2/2 3/3 4/4 2/".to_owned()),
        ("tree 3 directed { u, v }", "1 2/3 2/".to_owned()),
        ("N: 0..3; A[N]: 0..9; require A != 5", "3/1 5 2/".to_owned()),
        ("N: 0..3; A[N]: 0..9; require A[2] > 0", "1/1/".to_owned()),
        ("N: 0..3; A[N-1]: 0..9", "0//".to_owned()),
        ("S[2..3]: \"ab\"", "abab/".to_owned()),
        ("N: 1..1e18; A[N]: 0..9", "1000000000000/1/".to_owned()),
    ];
    let entry = |(description, text): &(&str, String)| {
        format!("{text:?}\n    {}\n", spec(description).validate(&text.replace('/', "\n")).unwrap_err())
    };
    assert_snapshot!(examples.iter().map(entry).collect::<String>());
}
