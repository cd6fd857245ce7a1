//! A C or C++ source as the preprocessor first sees it: in lines, of which some are directives.

/// It takes in the lines that a backslash, a comment or a raw string joins to it.
pub(super) struct Line<'a> {
    /// As it is written.
    pub text: &'a str,
    /// With a space for each comment, and without the joins and the white space around it.
    code: String,
}

impl Line<'_> {
    /// Such as `("include", "<vector>")`. The name is empty for a line that is none.
    pub(super) fn directive(&self) -> (&str, &str) {
        let rest = self.code.strip_prefix('#').unwrap_or_default().trim_start();
        let (name, rest) = rest.split_at(rest.find(|own| !is_in_name(own)).unwrap_or(rest.len()));
        (name, rest.trim_start())
    }

    pub(super) fn is_blank(&self) -> bool {
        self.code.is_empty()
    }
}

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn lines(mut text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let (mut rest, mut code) = (text, String::new());
        while !rest.is_empty() && !rest.starts_with('\n') {
            let (token, after) = rest.split_at(token_length(rest));
            code += if token.starts_with("//") || token.starts_with("/*") {
                " "
            } else {
                token.strip_prefix("\\\n").unwrap_or(token)
            };
            rest = after;
        }
        lines.push(Line { text: &text[..text.len() - rest.len()], code: code.trim().to_owned() });
        text = rest.strip_prefix('\n').unwrap_or(rest);
    }
    lines
}

/// Of the comment, the literal, the word or the letter that `text` begins with.
fn token_length(text: &str) -> usize {
    let up_to = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    let first = text.chars().next().unwrap_or_default();
    // In 1'000 the quote opens nothing.
    let word = text.find(|own| !(is_in_name(own) || (own == '\'' && first.is_ascii_digit()))).unwrap_or(text.len());
    let is_raw = ["R", "LR", "uR", "UR", "u8R"].contains(&&text[..word]) && text[word..].starts_with('"');
    match first {
        '/' if text.starts_with("/*") => up_to(2, "*/"),
        '/' if text.starts_with("//") => {
            text.match_indices('\n').map(|(at, _)| at).find(|&at| !text[..at].ends_with('\\')).unwrap_or(text.len())
        }
        '\\' if text.starts_with("\\\n") => 2,
        '"' | '\'' => {
            let mut is_escaped = false;
            let is_end = |own: char| {
                let was_escaped = is_escaped;
                is_escaped = own == '\\' && !was_escaped;
                !was_escaped && (own == first || own == '\n')
            };
            text[1..].find(is_end).map_or(text.len(), |at| at + 1 + usize::from(text[at + 1..].starts_with(first)))
        }
        _ if is_raw => text[word + 1..].split_once('(').map_or(word, |(tag, _)| up_to(word + 1, &format!("){tag}\""))),
        _ => word.max(first.len_utf8()),
    }
}
