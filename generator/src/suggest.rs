//! Finds the name that a mistyped one was meant to be.

/// "; did you mean `x`?" for the nearest of `known`, or nothing when none is near.
pub(crate) fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let slips = (typed.chars().count() + 1) / 3;
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= 3 * slips)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= slips)
        .min()
        .map(|(_, name)| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}
