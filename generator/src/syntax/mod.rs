//! A description's text as a syntax tree, and back. Nothing here knows what a name stands for.

mod lexer;
mod op;
mod parse;
mod print;
mod source;
mod tree;

pub(crate) use op::{Op, Undefined};
pub(crate) use parse::{
    MAX_DECIMALS, MAX_DEPTH, MAX_DIGITS, MAX_RANK, document, expression, instead_of, setting, too_deep,
};
pub(crate) use source::{Diagnostic, SourceText, Span, clip};
pub(crate) use tree::*;
