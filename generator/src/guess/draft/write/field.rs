//! Writes one field: its name, its dimensions, its domain, and where its bounds come from.

use crate::guess::draft::bounds::Side;
use crate::guess::draft::rule::{Domain, Mark, Rule, Source};
use crate::guess::draft::{Draft, Kind};
use crate::guess::layout::{Count, Expr, Field, Ref};
use crate::guess::term::{Term, quote};

pub(super) struct Written {
    pub(super) text: String,
    /// Each part that says what values there are, such as "upper bound of N", with its source.
    pub(super) parts: Vec<(String, Source)>,
    /// Whether it uses the number of its row.
    pub(super) uses_row: bool,
}

/// Collects the pieces of a [`Written`].
struct FieldWriter<'d, 'a> {
    draft: &'d Draft<'a>,
    field: &'d Field,
    parts: Vec<(String, Source)>,
    uses_index: bool,
}

impl Draft<'_> {
    /// `rows` is the count of the repeat around it, if the two are written as a grid.
    pub(super) fn write_field(&self, field: &Field, rows: Option<&Expr>) -> Written {
        let mut writer = FieldWriter { draft: self, field, parts: Vec::new(), uses_index: false };
        let mut dimensions: Vec<String> = rows.iter().map(|rows| self.show(rows)).collect();
        let width = field.list.as_ref().and_then(Count::given);
        dimensions.extend(width.map(|width| self.show(width)));
        let (length, domain) = if self.kind(field.id) == Kind::Text { writer.text() } else { writer.number() };
        dimensions.extend(length);
        let brackets: String = dimensions.iter().map(|dimension| format!("[{dimension}]")).collect();
        let has_own_index = writer.uses_index && field.list.is_some() && field.rows().is_none();
        let index = if has_own_index { format!(" as {}", self.index_name(0)) } else { String::new() };
        let is_triangle = width.is_some_and(|width| width.leaves().contains(&&Ref::Index));
        let text = format!("{}{brackets}{index}: {domain}", self.names[&field.id]);
        Written { text, parts: writer.parts, uses_row: is_triangle || writer.uses_index && !has_own_index }
    }
}

impl FieldWriter<'_, '_> {
    fn note(&mut self, part: &str, source: Source) {
        self.parts.push((format!("{part} of {}", self.draft.names[&self.field.id]), source));
    }

    /// `low..high`, or one number. The three names are those of both ends, the lower and the upper.
    fn range(&mut self, what: &Ref, [both, lower, upper]: [&str; 3]) -> (Expr, Expr, String) {
        let [low, high] = [Side::Low, Side::High].map(|side| self.draft.bound(what, side));
        if low.source == high.source {
            self.note(both, low.source);
        } else {
            self.note(lower, low.source);
            self.note(upper, high.source);
        }
        self.uses_index |= [&low, &high].iter().any(|bound| bound.term.leaves().contains(&&Ref::Index));
        let [from, to] = [&low.term, &high.term].map(|term| self.draft.show(term));
        (low.term, high.term, if from == to { from } else { format!("{from}..{to}") })
    }

    fn length(&mut self) -> String {
        self.range(&Ref::Length(self.field.id), ["length", "least length", "greatest length"]).2
    }

    fn suffixes(&mut self) -> String {
        let (draft, field) = (self.draft, self.field);
        for fact in &draft.facts {
            if let Rule::Marked(id, mark) = fact.rule
                && id == field.id
            {
                self.parts.push((format!("`{}` on {}", mark.word(), draft.names[&id]), fact.source));
            }
        }
        draft.marks(field).iter().flat_map(|mark| [" ", mark.word()]).collect()
    }

    /// The length of a list that has no count, and the domain.
    fn number(&mut self) -> (Option<String>, String) {
        let (draft, field) = (self.draft, self.field);
        let length = (field.list == Some(Count::Rest)).then(|| self.length());
        let domain = match draft.domain(field) {
            Some((Domain::Numbers(values), source)) => {
                self.note("values", source);
                format!("{{{}}}", values.iter().map(|value| draft.show(value)).collect::<Vec<_>>().join(", "))
            }
            Some((Domain::From(earlier), source)) => {
                self.note("values", source);
                format!("from {}", draft.names[earlier])
            }
            Some((Domain::Parents(more), source)) => {
                self.note("tree", source);
                return (length, format!("parents {more}").trim_end().to_owned());
            }
            _ => {
                let (low, high, range) = self.range(&Ref::Value(field.id), ["bounds", "lower bound", "upper bound"]);
                let is_whole_range = low == Term::Int(1) && field.list.as_ref().and_then(Count::given) == Some(&high);
                if is_whole_range && draft.marks(field).into_iter().eq([Mark::Distinct]) {
                    self.suffixes();
                    return (length, "perm".to_owned());
                }
                let also = draft.rules().filter_map(|rule| match rule {
                    Rule::Also(id, value) if *id == field.id => Some(format!("{value}, ")),
                    _ => None,
                });
                if draft.kind(field.id) == Kind::Real {
                    let is_stated = draft.rules().any(|rule| matches!(rule, Rule::Decimals(id, _) if *id == field.id));
                    self.note("decimals", if is_stated { Source::Statement } else { Source::Samples });
                }
                match (also.collect::<String>(), draft.kind(field.id), draft.decimals(field)) {
                    (_, Kind::Real, (fewest, most)) if fewest == most => format!("{range} decimals {most}"),
                    (_, Kind::Real, (fewest, most)) => format!("{range} decimals {fewest}..{most}"),
                    (also, ..) if also.is_empty() => range,
                    (also, ..) => format!("{{{also}{range}}}"),
                }
            }
        };
        (length, domain + &self.suffixes())
    }

    /// The length of a string, and the domain.
    fn text(&mut self) -> (Option<String>, String) {
        let (draft, field) = (self.draft, self.field);
        let seen = Domain::Alphabet(field.letters().into_iter().collect());
        let (domain, source) = draft.domain(field).unwrap_or((&seen, Source::Samples));
        self.note(if matches!(domain, Domain::Words(_) | Domain::From(_)) { "words" } else { "characters" }, source);
        let is_sentence = field.list == Some(Count::Rest);
        let has_length = matches!(domain, Domain::Alphabet(_) | Domain::Brackets(_));
        let domain = match domain {
            Domain::Words(words) => {
                format!("{{{}}}", words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(", "))
            }
            Domain::From(earlier) => format!("from {}", draft.names[earlier]),
            Domain::Pattern(pattern) => format!("/{pattern}/"),
            Domain::Brackets(pairs) => format!("brackets {}", quote(pairs)),
            Domain::Alphabet(letters) => quote(&(alphabet(letters) + if is_sentence { " " } else { "" })),
            Domain::Numbers(_) | Domain::Parents(_) => String::new(),
        };
        if !has_length {
            return (None, domain + &self.suffixes());
        }
        let length = match self.length() {
            one if one == "1" && field.list.is_none() => {
                self.parts.pop();
                None
            }
            // A list of words is told from a grid by its range.
            length if field.list.is_some() && !is_sentence && !length.contains("..") => {
                Some(format!("{length}..{length}"))
            }
            length => Some(length),
        };
        (length, domain + &self.suffixes())
    }
}

/// With a range for each run of letters or digits. A dash comes last, where it makes no range.
fn alphabet(letters: &[char]) -> String {
    let mut letters = letters.to_vec();
    letters.sort_by_key(|&letter| (letter == '-', letter != '.', !letter.is_ascii_lowercase(), letter));
    let runs =
        letters.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *a as u32 + 1 == *b as u32);
    let show = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().collect(),
    };
    runs.map(show).collect()
}
