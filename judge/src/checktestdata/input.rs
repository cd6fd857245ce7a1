//! The tokens at the start of a text: numbers in scripts and inputs, and strings in scripts.

/// A letter for each byte, since the language knows no encoding.
pub(super) fn by_bytes(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// The other way round, for a message.
pub(super) fn readable(letters: &str) -> String {
    let bytes: Vec<u8> = letters.chars().take(200).map(|letter| letter as u8).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// An integer as it is written, which may be no good one.
pub(super) fn integer(text: &str) -> &str {
    let sign = usize::from(text.starts_with('-'));
    &text[..sign + digits(&text[sign..])]
}

pub(super) fn is_tidy_integer(token: &str) -> bool {
    token == "0" || token.trim_start_matches('-').starts_with(|first| ('1'..='9').contains(&first))
}

/// The parts of a real, each with the sign that starts it.
pub(super) struct Real<'t> {
    pub whole: &'t str,
    pub fraction: &'t str,
    pub exponent: &'t str,
}

impl<'t> Real<'t> {
    pub(super) fn at_start_of(text: &'t str) -> Self {
        let part = |rest: &'t str, lead: usize| match digits(rest.get(lead..).unwrap_or_default()) {
            count if lead > 0 && count > 0 => &rest[..lead + count],
            _ => "",
        };
        let (whole, rest) = text.split_at(integer(text).len());
        let (fraction, rest) = rest.split_at(part(rest, rest.starts_with('.').into()).len());
        let lead = rest.strip_prefix(['e', 'E']).map_or(0, |after| 1 + usize::from(after.starts_with(['+', '-'])));
        Self { whole, fraction, exponent: part(rest, lead) }
    }

    /// In a script, a point needs no digits after it.
    pub(super) fn in_script(text: &'t str) -> Self {
        let real = Self::at_start_of(text);
        let Some(after) = text[real.whole.len()..].strip_prefix('.').filter(|_| real.fraction.is_empty()) else {
            return real;
        };
        Self { fraction: ".", exponent: Self::at_start_of(after).exponent, ..real }
    }

    pub(super) fn has_tidy_exponent(&self) -> bool {
        self.exponent.is_empty() || is_tidy_integer(self.exponent.trim_start_matches(['e', 'E', '+', '-']))
    }

    pub(super) fn len(&self) -> usize {
        self.whole.len() + self.fraction.len() + self.exponent.len()
    }
}

/// The string whose opening quote came before `text`, and how much of `text` it takes.
pub(super) fn string(text: &str) -> Option<(String, usize)> {
    let (mut string, mut rest) = (String::new(), text);
    loop {
        let (plain, after) = rest.split_at(rest.find(['"', '\\'])?);
        string += &by_bytes(plain.as_bytes());
        let Some(escaped) = after.strip_prefix('\\') else { return Some((string, text.len() - after.len() + 1)) };
        let octal = escaped.bytes().take(3).take_while(|digit| (b'0'..=b'7').contains(digit)).count();
        let (letter, length) = match escaped.chars().next()? {
            _ if octal > 0 => (Some(u8::from_str_radix(&escaped[..octal], 8).ok()?.into()), octal),
            'n' => (Some('\n'), 1),
            't' => (Some('\t'), 1),
            'r' => (Some('\r'), 1),
            'b' => (Some('\u{8}'), 1),
            'f' => (Some('\u{c}'), 1),
            '\n' => (None, 1),
            letter @ ('"' | '\\') => (Some(letter), 1),
            _ => (Some('\\'), 0),
        };
        string.extend(letter);
        rest = &escaped[length..];
    }
}
