//! Turning anyone's bytes into short text that is safe to show.

use std::ffi::OsStr;
use std::fmt::Write;

/// Writes bytes that are not UTF-8 as `\xNN`, and keeps everything else.
pub fn lossless(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Spells out every character that is invisible or could steer a terminal, but LF and tab.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let _ = match character {
            '\n' | '\t' => safe.write_char(character),
            '\r' => safe.write_str("\\r"),
            '\0'..='\x1f' | '\x7f' => write!(safe, "\\x{:02x}", u32::from(character)),
            '\u{80}'..='\u{a0}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => write!(safe, "{}", character.escape_unicode()),
            _ => safe.write_char(character),
        };
    }
    safe
}

/// [`printable`], for a name that has to stay on its line.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n").replace('\t', "\\t")
}

pub(crate) fn escaped(bytes: &[u8]) -> String {
    printable(&lossless(bytes))
}

/// At most `most` characters, and `...` if there were more.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

const WIDEST_LINE: usize = 200;

/// The first lines of a text, and how many more there are.
pub fn head(text: &str, lines: usize) -> String {
    let mut kept: Vec<String> = text.lines().take(lines).map(|line| clip(line, WIDEST_LINE)).collect();
    match text.lines().count() - kept.len() {
        0 => {}
        left => kept.push(format!("... {}", count(left, "more line"))),
    }
    kept.join("\n")
}

/// The last lines of a text.
pub(crate) fn tail(text: &str, lines: usize) -> String {
    let all: Vec<&str> = text.trim_end().lines().collect();
    let skipped = all.len().saturating_sub(lines);
    let kept = all[skipped..].iter().map(|line| {
        let excess = line.chars().count().saturating_sub(WIDEST_LINE);
        if excess == 0 { (*line).to_owned() } else { "...".chars().chain(line.chars().skip(excess)).collect() }
    });
    (skipped > 0).then(|| "...".to_owned()).into_iter().chain(kept).collect::<Vec<_>>().join("\n")
}

pub fn indent(text: &str, spaces: usize) -> String {
    let indented =
        text.lines().map(|line| if line.is_empty() { String::new() } else { format!("{:spaces$}{line}", "") });
    indented.collect::<Vec<_>>().join("\n")
}

/// A sentence, followed by someone else's words if there are any.
pub(crate) fn quoting(sentence: &str, words: &str) -> String {
    if words.trim().is_empty() { sentence.to_owned() } else { format!("{sentence}:\n{}", indent(words.trim_end(), 2)) }
}

/// Names with numbers in them, as people would sort them.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    natord::compare(a, b).then_with(|| a.cmp(b))
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A name that is one short, visible component of a path.
pub(crate) fn plain_name(name: &str) -> String {
    let plain = name.replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "-");
    let plain = clip(plain.trim_start_matches(['.', '-']), 60);
    if plain.is_empty() { "unnamed".into() } else { plain }
}

/// " Did you mean `near`?", or nothing when no name is near.
pub(crate) fn suggestion<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let scored = names.into_iter().map(|name| (strsim::jaro_winkler(&typed.to_lowercase(), name), name));
    let nearest = scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, name)| format!(" Did you mean `{name}`?")).unwrap_or_default()
}

/// A word as it has to be typed in this system's shell, in printable characters on one line.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    if cfg!(windows) { powershell_word(&word.as_ref().to_string_lossy()) } else { posix_word(word) }
}

fn powershell_word(word: &str) -> String {
    // It splits a word such as `-Da.b` in two.
    let is_split = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if !word.is_empty() && !is_split && word.chars().all(|c| c.is_alphanumeric() || r"-_./\:=+".contains(c)) {
        return word.to_owned();
    }
    if one_line(word) == word {
        let doubled = word.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c))));
        return format!("'{}'", String::from_iter(doubled));
    }
    let spelled = word.chars().map(|c| match c {
        '`' | '$' | '"' | '“' | '”' | '„' => format!("`{c}"),
        '\n' => "`n".to_owned(),
        _ if one_line(&c.to_string()) != c.to_string() => format!("$([char]{})", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", String::from_iter(spelled))
}

/// [`shell_word`] for a POSIX shell, on any system.
pub(crate) fn posix_word(word: impl AsRef<OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:=+,@%".contains(c);
    match str::from_utf8(bytes) {
        Ok(word) if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        Ok(word) if one_line(word) == word => format!("'{}'", word.replace('\'', r"'\''")),
        // The shell drops line breaks from the end, which mean nothing in a description or a command.
        _ => {
            let spelled = bytes.iter().enumerate().map(|(at, &byte)| match byte {
                b'\n' => r"\n".to_owned(),
                b' '..=b'~' if !br"'\%".contains(&byte) && (at, byte) != (0, b'-') => char::from(byte).to_string(),
                _ => format!(r"\{byte:03o}"),
            });
            format!("\"$(printf '{}')\"", spelled.collect::<String>())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_stray_bytes_are_spelled_out() {
        assert_eq!(escaped(b"\x1b[2Ja\xff\r\n\xed\x95\x9c"), "\\x1b[2Ja\\xff\\r\n한");
    }

    #[test]
    fn a_shell_reads_quoted_words_back() {
        for word in ["plain.py", "내 풀이.py", "it's", "$(rm x)", "N: 1..5; A[N]: 0..9", ""] {
            assert_eq!(shlex::split(&posix_word(word)).unwrap(), [word]);
        }
    }

    /// PowerShell 7 reads each back as the word.
    #[test]
    fn powershell_gets_its_own_quotes() {
        let words = [r"C:\풀이\a.py", "it's ’", "a,b", "@x", "-Da.b", "N: 1..5\n$x\t\"", ""].map(powershell_word);
        assert_eq!(words.join(" "), r#"C:\풀이\a.py 'it''s ’’' 'a,b' '@x' '-Da.b' "N: 1..5`n`$x$([char]9)`"" ''"#);
    }

    #[test]
    fn head_and_tail_say_that_something_is_left_out() {
        assert_eq!(head("a\nb\nc\n", 2), "a\nb\n... 1 more line");
        assert_eq!(tail("a\nb\nc\n", 2), "...\nb\nc");
    }
}
