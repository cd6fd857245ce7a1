//! Files as people save them give the same result as clean ones.

use crate::support::{Folder, needs};

/// The same text, as editors, shells and browsers leave it.
fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{crlf}").encode_utf16().flat_map(bytes).collect();
    vec![
        ("crlf", crlf.clone().into()),
        ("bom", format!("\u{feff}{text}").into()),
        ("utf-16le", utf16(u16::to_le_bytes)),
        ("utf-16be", utf16(u16::to_be_bytes)),
        ("no-final-newline", text.trim_end().into()),
        ("non-breaking", text.replace(' ', "\u{a0}").into()),
    ]
}

fn spacings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("tabs", text.replace(' ', "\t").into()),
        ("trailing-spaces", text.replace('\n', "  \n").into()),
        ("blank-lines", format!("\n{}\n", text.replace('\n', "\n\n")).into()),
    ]
}

const TEXT: &str = "2 3\n4 5\n";

#[test]
fn inputs_and_answers_reach_the_judge_as_clean_text() {
    let folder = Folder::new();
    for (name, saved) in encodings(TEXT) {
        folder.write(&format!("내 문제/{name} input.IN"), &saved);
        folder.write(&format!("내 문제/{name} input.Ans"), TEXT);
        folder.write(&format!("내 문제/{name} answer.in"), TEXT);
        folder.write(&format!("내 문제/{name} answer.OUT"), &saved);
    }
    folder.judge("test cmd:cat --cases '내 문제' --compare exact").exits(0).says("12 of 12").never_says("note:");
}

#[test]
fn stray_white_space_in_an_input_is_never_the_submissions_fault() {
    let folder = Folder::new();
    for (name, saved) in spacings(TEXT) {
        folder.write(&format!("{name}.in"), saved);
        folder.write(&format!("{name}.ans"), TEXT);
    }
    folder.judge("test cmd:cat --compare exact --spec 'A[2][2]: 0..9'").exits(0).never_says("note:");
    folder.judge("test cmd:cat --compare exact --filter 't*'").exits(0).says("tabs.in has stray tabs").says("--raw");
    folder.judge("test cmd:cat --compare exact --filter 'b*'").exits(3).says("blank-lines.in has blank lines");
    assert_eq!(folder.report("test cmd:cat --compare exact --raw", 1)["runs"][0]["passed"], 0);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn white_space_that_is_part_of_the_input_is_kept() {
    // Counting words by their spaces is wrong here, and would be right on single spaces.
    Folder::with(&[("1.in", "a  b\n"), ("1.ans", "2\n")]).judge("test \"cmd:tr -cd ' \\n' | wc -c\"").exits(1);
    Folder::with(&[("1.in", " a\t \n\nb\n"), ("1.ans", "8\n")]).judge("test 'cmd:wc -c'").exits(0).never_says("note:");
}

#[test]
fn judge_toml_and_descriptions_open_however_they_were_saved() {
    let (config, spec) = ("[problems.a]\nreference = 'cmd:cat'\n", "N: 1..3, K: 1..2\nA[N]: 0..9\n");
    let variants = |text| encodings(text).into_iter().chain(spacings(text));
    for ((name, config), (_, spec)) in variants(config).zip(variants(spec)) {
        let folder = Folder::new();
        folder.write("judge.toml", config);
        folder.write("cases/a/input.spec", spec);
        assert_eq!(folder.report("stress cmd:cat --count 3", 0)["runs"][0]["tried"], 3, "{name}");
    }
}

#[test]
fn an_input_that_breaks_the_description_is_blamed_instead_of_the_submission() {
    needs!("sh");
    let folder = Folder::with(&[("input.spec", "N: 1..9\n"), ("1.in", "12\n"), ("1.ans", "12\n")]);
    folder.judge("test cmd:false").exits(3).says("JE").says("1.in breaks the problem's description").says("9");
    folder.judge("test cmd:cat").exits(0).says("1.in breaks the problem's description");
}

#[test]
fn bytes_that_are_no_text_need_raw() {
    let folder = Folder::new();
    folder.write("1.in", b"ok\n\xc7\xd1\xb1\xdb\r\n");
    folder.write("1.ans", b"ok\n\xc7\xd1\xb1\xdb\r\n");
    folder.judge("test cmd:cat").exits(2).says("1.in").says("line 2").says("--raw");
    folder.judge("test cmd:cat --raw --compare exact").exits(0);
}
