//! The lines of a source that run on a judge, and the calls in them.

/// A line with one of these uses a standard stream, or only waits for a key.
const HARMLESS: &[&str] = &["open(0", "open(1", "/dev/std", "Sync(0", "Sync(1", "FileDescriptor.", "system(\"pause"];

/// A line of the source, and its number.
pub(super) type Line<'a> = (usize, &'a str);

/// The first line that has one of `words`, unless that is a function of the program's own.
pub(super) fn first_use(live: &[Line<'_>], words: &[&'static str]) -> Option<(usize, &'static str)> {
    let is_own = |word: &str| {
        let definitions =
            ["void", "int", "bool", "long", "ll", "auto", "string", "double"].map(|kind| format!("{kind} {word}"));
        live.iter().any(|(_, line)| definitions.iter().any(|definition| has_word(line, definition)))
    };
    let is_member = |line: &str, word: &str| [".", "->"].iter().any(|mark| line.contains(&format!("{mark}{word}")));
    let is_call = |line: &str, word: &str| has_word(line, word) && (word == "open(" || !is_member(line, word));
    let used = |line: &str| words.iter().copied().find(|word| is_call(line, word) && !is_own(word));
    live.iter().find_map(|&(number, line)| Some((number, used(line)?)))
}

pub(super) fn has_word(line: &str, word: &str) -> bool {
    line.match_indices(word).any(|(at, _)| !line[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'))
}

/// The lines that can run where `macros` are defined, less comments and harmless ones.
pub(super) fn live_lines<'a>(source: &'a str, macros: &[String]) -> Vec<Line<'a>> {
    // In Python, `#if` is a comment.
    let has_preprocessor = source.contains("#endif");
    let mut blocks: Vec<bool> = Vec::new();
    let mut is_live = |line: &str| {
        let line = line.trim_start();
        if has_preprocessor && line.starts_with("#if") {
            blocks.push(
                macros.iter().any(|name| has_word(line, name)) != (line.starts_with("#ifndef") || line.contains('!')),
            );
        } else if line.starts_with("#else") {
            blocks.last_mut().into_iter().for_each(|holds| *holds = !*holds);
        } else if line.starts_with("#endif") {
            blocks.pop();
        }
        let is_comment =
            ["//", "#", "/*", "* "].iter().any(|mark| line.starts_with(mark)) && !line.starts_with("#define");
        !blocks.contains(&false) && !is_comment && !HARMLESS.iter().any(|words| line.contains(words))
    };
    (1..).zip(source.lines()).filter(|(_, line)| is_live(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_runs_on_a_judge_earns_a_hint() {
        for (source, line) in [
            ("#ifndef ONLINE_JUDGE\nfopen(a);\n#endif", None),
            ("#ifdef LOCAL\nfopen(a);\n#else\nfopen(b);\n#endif", Some(4)),
            ("#ifdef ONLINE_JUDGE\nfopen(a);\n#endif", Some(2)),
            ("#if x > 0:\nopen(name)", Some(2)),
            ("// fopen(a);\nopen(0).read()", None),
            ("void open(int door) {}\nopen(3);", None),
        ] {
            assert_eq!(
                first_use(&live_lines(source, &["ONLINE_JUDGE".into()]), &["fopen(", "open("]).map(|(line, _)| line),
                line,
                "{source}"
            );
        }
    }
}
