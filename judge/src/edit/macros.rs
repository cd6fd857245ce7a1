//! Loops that are written with macros, such as `rep(i, n)`, which no grammar reads unaided.

use std::collections::HashSet;

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn first_word(text: &str) -> &str {
    text.split(|letter| !is_in_word(letter)).next().unwrap_or("")
}

/// Each word of `text`, with the byte at which it starts.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let start = text.as_ptr().addr();
    let words = text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - start, word))
}

/// The name and the body of each macro that takes arguments.
fn definitions(text: &str) -> Vec<(String, String)> {
    let joined = text.replace("\\\r\n", " ").replace("\\\n", " ");
    let definition = |line: &str| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?.trim_start();
        let name = first_word(rest);
        let (_, body) = rest[name.len()..].strip_prefix('(')?.split_once(')')?;
        Some((name.to_owned(), body.trim().to_owned()))
    };
    joined.lines().filter_map(definition).collect()
}

/// The macros that stand for the head of a loop, by themselves or through others.
fn loop_macros(text: &str) -> HashSet<String> {
    let definitions = definitions(text);
    let mut loops: HashSet<String> = ["for", "while"].map(String::from).into();
    loop {
        let known = loops.len();
        for (name, body) in &definitions {
            let is_head = body.ends_with(')') && !body.contains('{');
            if is_head && words(body).any(|(_, word)| loops.contains(word)) {
                loops.insert(name.clone());
            }
        }
        if loops.len() == known {
            loops.retain(|name| name != "for" && name != "while" && name.len() >= "if".len());
            return loops;
        }
    }
}

/// `text` with `if` in the place of each loop macro's name, so that `rep(i, n) x++;` parses, and
/// every byte stays where it is.
pub(super) fn mask_loops(text: &str) -> String {
    let loops = loop_macros(text);
    let mut masked = text.to_owned();
    for (at, word) in words(text).filter(|(_, word)| loops.contains(*word)) {
        let line = text[..at].rsplit('\n').next().unwrap_or("");
        if !line.trim_start().starts_with('#') && text[at + word.len()..].trim_start().starts_with('(') {
            masked.replace_range(at..at + word.len(), &format!("{:width$}", "if", width = word.len()));
        }
    }
    masked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loop_macros_are_masked_and_other_macros_are_not() {
        let macros = "#define FOR(i,a,b) for (int i = a; i < b; \\\n i++)\n#define rep(i,n) FOR(i,0,n)\n\
                      #define all(v) v.begin(), v.end()\n#define show(v) for (int x : v) { f(x); }\n";
        let masked = mask_loops(&format!("{macros}rep(i, n) FOR (j, i, n) f(all(v)); show(v); int rep;"));
        assert_eq!(masked, format!("{macros}if (i, n) if  (j, i, n) f(all(v)); show(v); int rep;"));
    }
}
