//! The words that stand for the library's enums, which know nothing of the command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gavel_judge::session::{FormatVersion, Mode, Protocol, Starter, Stub};

pub(super) fn stub() -> impl TypedValueParser<Value = Stub> {
    one_of([("brute", Stub::Brute), ("checker", Stub::Checker), ("interactor", Stub::Interactor)])
}

pub(super) fn starter() -> impl TypedValueParser<Value = Starter> {
    one_of([("c", Starter::C), ("python", Starter::Python)])
}

pub(super) fn mode() -> impl TypedValueParser<Value = Mode> {
    one_of([("tokens", Mode::Tokens), ("lines", Mode::Lines), ("exact", Mode::Exact), ("unordered", Mode::Unordered)])
}

pub(super) fn protocol() -> impl TypedValueParser<Value = Protocol> {
    one_of([("testlib", Protocol::Testlib), ("kattis", Protocol::Kattis), ("cms", Protocol::Cms)])
}

pub(super) fn format_version() -> impl TypedValueParser<Value = FormatVersion> {
    one_of([("legacy", FormatVersion::Legacy), ("2025-09", FormatVersion::V2025)])
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(word, _)| word)).try_map(move |typed| {
        choices.iter().find(|(word, _)| *word == typed).map(|(_, value)| *value).ok_or("no such value")
    })
}
