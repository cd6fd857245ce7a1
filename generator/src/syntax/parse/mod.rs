//! A recursive-descent parser.

mod expression;
mod line;
mod statement;
mod stream;

use self::stream::Stream;
use super::{Diagnostic, Document, Setting, SettingValue, Span, Statement};

const MAX_BYTES: usize = 64 * 1024;
const MAX_PARENTHESES: usize = 32;
/// The most blocks that may be open at once.
pub(crate) const MAX_DEPTH: usize = 8;
/// The most pairs of brackets after a name.
pub(crate) const MAX_RANK: usize = 3;

type Parsed<T> = Result<T, Diagnostic>;

struct Parser {
    stream: Stream,
    blocks: usize,
    parentheses: usize,
}

impl Parser {
    fn new(text: &str) -> Parsed<Parser> {
        Ok(Parser { stream: Stream::new(text)?, blocks: 0, parentheses: 0 })
    }
}

pub(crate) fn document(text: &str) -> Parsed<Document> {
    let mut parser = Parser::new(text)?;
    let statements = parser.statements()?;
    if !parser.stream.at_end() {
        return Err(parser.stream.peek().span.error("this `}` closes nothing"));
    }
    if statements.iter().all(|statement| matches!(statement, Statement::Require { .. })) {
        return Err(parser.stream.expected("a line of input, such as `N: 1..10`"));
    }
    Ok(Document { statements })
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
