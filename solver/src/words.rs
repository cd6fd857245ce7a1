//! Small pieces of wording that messages and explanations share.

/// Quotes a user's text for a message: one short line, whatever it holds.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(SHOWN).collect();
    let rest = if characters.next().is_some() { "..." } else { "" };
    format!("`{}{rest}`", start.escape_debug())
}

/// A count with its noun: `1 move`, `2 moves`.
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// Items with a separator between them.
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}
