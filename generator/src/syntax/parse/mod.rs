//! A recursive-descent parser.

mod advice;
mod block;
mod expression;
mod line;
mod statement;
mod stream;

pub(crate) use self::advice::instead_of;
use self::stream::Stream;
use super::{Diagnostic, Document, Setting, SettingValue, Span, Statement};

const MAX_BYTES: usize = 64 * 1024;
const MAX_PARENTHESES: usize = 32;
/// The most blocks that may be open at once.
pub(crate) const MAX_DEPTH: usize = 8;
/// The most pairs of brackets after a name.
pub(crate) const MAX_RANK: usize = 3;
/// The most digits after the point of a real.
pub(crate) const MAX_DECIMALS: u32 = 18;
/// The most digits of a big integer.
pub(crate) const MAX_DIGITS: usize = 10_000_000;

type Parsed<T> = Result<T, Diagnostic>;

struct Parser {
    stream: Stream,
    blocks: usize,
    parentheses: usize,
    /// The fields so far. One that is named like a keyword keeps that name.
    fields: Vec<String>,
    /// The names that `let` has declared, and those of them that have been changed.
    variables: Vec<String>,
    changed: Vec<String>,
}

impl Parser {
    fn new(text: &str) -> Parsed<Parser> {
        let (stream, names) = (Stream::new(text)?, Vec::new);
        Ok(Parser { stream, blocks: 0, parentheses: 0, fields: names(), variables: names(), changed: names() })
    }

    /// Takes a keyword, in a place where the name of a field could stand too.
    fn eat_unless_named(&mut self, word: &str) -> bool {
        !self.fields.iter().any(|name| name == word) && self.stream.eat(word)
    }
}

pub(crate) fn document(text: &str) -> Parsed<Document> {
    let mut parser = Parser::new(text)?;
    let statements = parser.statements()?;
    if !parser.stream.at_end() {
        return Err(parser.stream.peek().span.error(if parser.stream.at("}") {
            "this `}` closes nothing"
        } else {
            "`|` separates the lines of a `oneof`; a choice of values is a set, as in `{1, 2}`"
        }));
    }
    let prints_nothing = |statement: &Statement| {
        use Statement::{Change, Discard, Let, Require};
        matches!(statement, Require { .. } | Let { .. } | Change { .. } | Discard { .. })
    };
    if statements.iter().all(prints_nothing) {
        return Err(parser.stream.expected("a line of input, such as `N: 1..10`"));
    }
    Ok(Document { statements, changed: parser.changed })
}

/// A text that is one expression and no more.
pub(crate) fn expression(text: &str) -> Option<super::Expr> {
    let mut parser = Parser::new(text).ok()?;
    parser.expression().ok().filter(|_| parser.stream.at_end())
}

pub(crate) fn setting(text: &str) -> Parsed<Setting> {
    let mut parser = Parser::new(text)?;
    let stream = &mut parser.stream;
    let of_length = stream.ahead(1).text == "(" && stream.eat("len") && stream.eat("(");
    let name = stream.name("a setting such as `K=1..10`")?;
    if of_length {
        stream.expect(")", "after the name")?;
    }
    stream.expect("=", "and a value or a range, as in `K=1..10`")?;
    let value = match stream.quoted() {
        Some((letters, span)) => SettingValue::Alphabet(letters, span),
        None => SettingValue::Range(parser.range()?),
    };
    if !parser.stream.at_end() {
        return Err(parser.stream.expected("the end of the setting (give each its own --set)"));
    }
    Ok(Setting { name, of_length, value })
}

/// The error for a block that would be one more than [`MAX_DEPTH`].
pub(crate) fn too_deep(header: Span) -> Diagnostic {
    header.error(format!("blocks nest at most {MAX_DEPTH} deep"))
}
