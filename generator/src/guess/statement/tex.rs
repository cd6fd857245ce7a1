//! LaTeX: whole documents, and the commands that any statement has in its formulas.

use super::markup::{Block, CODE_END, CODE_START};
use crate::guess::pattern::{Captures, Pattern};

/// Stands between the groups of digits of a number, as `\,` does.
pub(super) const THIN_SPACE: char = '\u{2009}';
/// The braces of a set, as opposed to those that only group.
pub(super) const SET_BRACES: [char; 2] = ['⦃', '⦄'];

pub(super) fn blocks(source: &str) -> Vec<Block> {
    static COMMENT: Pattern = Pattern::new(r"(?m)(^|[^\\])%.*$");
    static VERBATIM: Pattern = Pattern::new(r"\\verb\|([^|\n]*)\||\\verb[!+/]([^!+/\n]*)[!+/]");
    static HEADING: Pattern = Pattern::new(
        r"\\(?:sub)*section\*?\{([^}\n]*)\}|\\begin\{(Input|Output|Interaction)\}|\\(Input|Output)File|\\(Examples?|Notes?|Interaction)\b",
    );
    static SAMPLE: Pattern = Pattern::new(r"\\exmp\{([^}]*)\}");
    const BREAK: &str = "\n\n";
    let source = COMMENT.replace(source, |found| found[1].to_owned());
    let source = VERBATIM.replace(&source, |found| format!("{CODE_START}{}{CODE_END}", first_group(found)));
    let source = HEADING.replace(&source, |found| format!("{BREAK}\u{1}{}{BREAK}", first_group(found)));
    let source = source.replace("\\item", BREAK).replace("``", "“").replace("''", "”").replace('`', "‘");
    let mut blocks = Vec::new();
    for paragraph in source.lines().map(str::trim).collect::<Vec<_>>().split(|line| line.is_empty()) {
        SAMPLE.replace(&paragraph.join("\n"), |found| {
            blocks.extend([Block::Heading("sample input".to_owned()), Block::Code(found[1].to_owned())]);
            String::new()
        });
        let text = paragraph.join(" ");
        blocks.push(
            text.strip_prefix('\u{1}').map_or_else(|| Block::Line(text.clone()), |title| Block::Heading(title.into())),
        );
    }
    blocks
}

fn first_group<'t>(found: &Captures<'t>) -> &'t str {
    found.iter().skip(1).flatten().next().map_or("", |group| group.as_str())
}

/// The line with each command replaced by the sign that it draws.
pub(super) fn plain(line: &str) -> String {
    static TYPEWRITER: Pattern = Pattern::new(r"\{\\tt\b ?");
    let mut reader =
        Commands { rest: &TYPEWRITER.replace(&line.replace("$$$", "$"), |_| "\\texttt{".to_owned()), depth: 0 };
    static SCRIPT: Pattern = Pattern::new(r" +([_^]) *|([_^]) +");
    let text = reader.all();
    let text = if text.contains('$') { SCRIPT.replace(&text, |found| first_group(found).to_owned()) } else { text };
    text.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠").replace("...", "…").replace(". . .", "…")
}

struct Commands<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Commands<'a> {
    const DEEPEST: usize = 8;

    fn next(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn all(&mut self) -> String {
        let mut text = String::new();
        while let Some(letter) = self.next() {
            match letter {
                CODE_START => {
                    let (code, rest) = self.rest.split_once(CODE_END).unwrap_or((self.rest, ""));
                    text.push_str(&as_code(code));
                    self.rest = rest;
                }
                '\\' => text.push_str(&self.command()),
                _ => push_plainly(&mut text, letter),
            }
        }
        text
    }

    /// What is in the braces that follow, or else the next character.
    fn argument(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let start = self.rest;
        let mut depth = 0;
        while let Some(letter) = self.next() {
            match letter {
                '\\' => _ = self.next(),
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        let taken = &start[..start.len() - self.rest.len()];
        taken.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(taken)
    }

    fn plain_argument(&mut self) -> String {
        let mut inner = Commands { rest: self.argument(), depth: self.depth + 1 };
        if inner.depth < Self::DEEPEST { inner.all() } else { String::new() }
    }

    fn command(&mut self) -> String {
        let length = self.rest.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(self.rest.len());
        if length == 0 {
            return match self.next() {
                Some(',' | '!') => THIN_SPACE,
                Some('{') => SET_BRACES[0],
                Some('}') => SET_BRACES[1],
                Some('(' | ')') => '$',
                Some(';' | ':' | '\\' | '@' | '$') | None => ' ',
                Some(escaped) => escaped,
            }
            .to_string();
        }
        let name;
        (name, self.rest) = self.rest.split_at(length);
        match name {
            "frac" | "dfrac" | "tfrac" => format!("{{{{{}}}/{{{}}}}}", self.plain_argument(), self.plain_argument()),
            "lceil"
                if self.rest.trim_start().starts_with("\\frac") || self.rest.trim_start().starts_with("\\dfrac") =>
            {
                self.rest = self.rest.split_once("frac").map_or("", |(_, rest)| rest);
                let (top, bottom) = (self.plain_argument(), self.plain_argument());
                format!("{{{{{{{top}+{bottom}-1}}/{{{bottom}}}}}")
            }
            "textcolor" | "color" => {
                self.argument();
                String::new()
            }
            "binom" if self.rest.ends_with("{2}") || self.rest.contains("}{2}") => {
                let (top, _) = (self.plain_argument(), self.argument());
                format!("{{{top}*({top}-1)/2}}")
            }
            "texttt" | "mathtt" | "t" => as_code(self.argument()),
            "text" | "textrm" | "mathrm" | "mathit" | "mathbf" | "mathsf" | "operatorname" | "mbox" | "textbf"
            | "textit" | "emph" | "underline" => self.plain_argument(),
            "hspace" | "vspace" | "footnote" | "begin" | "end" | "label" | "includegraphics" | "phantom" => {
                self.argument();
                " ".to_owned()
            }
            "not" if self.rest.trim_start().starts_with('=') => {
                self.argument();
                "≠".to_owned()
            }
            _ => sign(name).map_or_else(|| format!(" {name}"), str::to_owned),
        }
    }
}

/// Code without the escapes of Markdown and LaTeX.
fn as_code(code: &str) -> String {
    static ESCAPE: Pattern = Pattern::new(r"\\([^a-zA-Z0-9])");
    format!("{CODE_START}{}{CODE_END}", ESCAPE.replace(code, |found| found[1].to_owned()))
}

fn sign(command: &str) -> Option<&'static str> {
    Some(match command {
        "le" | "leq" | "leqq" | "leqslant" => "≤",
        "ge" | "geq" | "geqq" | "geqslant" => "≥",
        "ne" | "neq" => "≠",
        "lt" => "<",
        "gt" => ">",
        "times" | "cdot" | "ast" => "×",
        "dots" | "ldots" | "cdots" | "vdots" | "ddots" | "dotsc" | "dotsb" => "…",
        "in" => "∈",
        "sum" | "Sigma" => "∑",
        "lvert" | "rvert" | "vert" | "mid" => "|",
        "lfloor" => "{",
        "rfloor" | "rceil" => "}",
        "lbrack" => "[",
        "rbrack" => "]",
        "lbrace" => "⦃",
        "rbrace" => "⦄",
        "sim" => "∼",
        "ell" => "l",
        "bmod" | "mod" => "%",
        "quad" | "qquad" | "enspace" | "space" => " ",
        "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "limits" | "displaystyle" | "rm" | "it" | "bf" | "em"
        | "noindent" | "hat" | "bar" | "vec" | "tilde" | "overline" => "",
        _ => return None,
    })
}

/// Of the characters that look alike, only one is kept.
fn push_plainly(text: &mut String, letter: char) {
    const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    if let Some(digit) = SUPERSCRIPTS.chars().position(|known| known == letter) {
        let power = text.rsplit_once('^').map(|(_, power)| power).filter(|power| !power.is_empty());
        let goes_on = power.is_some_and(|power| power.bytes().all(|byte| byte.is_ascii_digit()));
        return text.push_str(&format!("{}{digit}", if goes_on { "" } else { "^" }));
    }
    text.push(match letter {
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        '＜' => '<',
        '＞' => '>',
        '−' | '–' => '-',
        '·' | '⋅' | '∙' | '∗' => '×',
        '⋯' | '⋮' | '︙' => '…',
        '∣' => '|',
        'ℓ' => 'l',
        'ℎ' => 'h',
        'Σ' => '∑',
        '～' => '∼',
        '𝐴'..='𝑍' => char::from(b'A' + (letter as u32 - '𝐴' as u32) as u8),
        '𝑎'..='𝑧' => char::from(b'a' + (letter as u32 - '𝑎' as u32) as u8),
        '\u{202f}' => THIN_SPACE,
        '\u{200b}' | '\u{2061}'..='\u{2064}' | '\u{feff}' | '\u{F0000}'.. => ' ',
        _ => letter,
    });
}
