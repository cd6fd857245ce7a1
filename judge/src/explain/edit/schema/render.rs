//! Writes a C, C++ or Java source with a choice at each site.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::Range;

use super::sites::{self, Site, Slot};
use super::{Schema, place_for_declaration};
use crate::explain::edit::change::Edit;
use crate::explain::edit::tree::Tree;

/// The place of an edit among the schema's, and its text at one site.
type Alternative = (usize, String);

struct Writer<'a> {
    source: &'a str,
    /// The expression that holds the number of the edit, from 1.
    switch: &'a str,
    schema: Schema,
    line: usize,
}

pub(in crate::explain::edit) fn with_switch(tree: &Tree, edits: &[&Edit], switch: &str) -> Schema {
    // In the order of the text: a gap before the statement that starts there, and an outer site before an inner.
    let mut by_site: BTreeMap<_, (Site, Vec<Alternative>)> = BTreeMap::new();
    for (place, edit) in edits.iter().enumerate() {
        for (site, text) in sites::of(tree, edit).unwrap_or_default() {
            let order = (site.range.start, !site.range.is_empty(), Reverse(site.range.end), site.slot.clone());
            by_site.entry(order).or_insert_with(|| (site, Vec::new())).1.push((place, text));
        }
    }
    let schema = Schema { text: String::new(), spans: Vec::new() };
    let mut writer = Writer { source: tree.text(), switch, schema, line: 1 };
    let mut start = 0;
    if tree.syntax.is_native {
        start = place_for_declaration(tree);
        writer.write(&format!("{}\nextern unsigned {switch};\n", &tree.text()[..start]));
    }
    let whole = Site { range: start..tree.text().len(), slot: Slot::Statement };
    writer.original(&whole, &mut by_site.into_values().peekable());
    writer.write("\n");
    writer.schema
}

impl Writer<'_> {
    fn write(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.schema.text.push_str(text);
    }

    /// The text of `outer` as it is, with a choice at each site within it.
    fn original(&mut self, outer: &Site, sites: &mut Peekable<impl Iterator<Item = (Site, Vec<Alternative>)>>) {
        let mut from = outer.range.start;
        while let Some((site, alternatives)) = sites.next_if(|(site, _)| outer.holds(&site.range)) {
            self.write(&self.source[from..site.range.start]);
            from = site.range.end;
            let (first_line, is_edited) = (self.line + 1, self.is_one_of(&alternatives));
            match &site.slot {
                Slot::Gap => self.write(&format!("\nif ({is_edited}) ")),
                Slot::Statement => self.write(&format!("\n{{ if (!({is_edited})) {{")),
                Slot::Value(cast) => self.write(&format!("\n(!({is_edited}) ? {cast}(")),
            }
            let (between, last) = match site.slot {
                Slot::Gap => ("", "\n"),
                Slot::Statement => ("} else ", "}\n"),
                Slot::Value(_) => (") : ", ")\n"),
            };
            if site.slot != Slot::Gap {
                self.original(&site, sites);
            }
            self.write(between);
            self.choice(&site.slot, &alternatives);
            self.write(last);
            self.span(first_line..self.line, &alternatives);
        }
        self.write(&self.source[from..outer.range.end]);
    }

    /// Halves the alternatives each time, since compilers overflow their stacks on long chains.
    fn choice(&mut self, slot: &Slot, alternatives: &[Alternative]) {
        let [(_, text)] = alternatives else {
            let (low, high) = alternatives.split_at(alternatives.len() / 2);
            let is_low = format!("{} <= {}", self.switch, high[0].0);
            let (first, between, last) = match slot {
                Slot::Value(_) => (format!("({is_low} ? "), " : ", ")"),
                Slot::Gap | Slot::Statement => (format!("{{ if ({is_low}) "), " else ", "}"),
            };
            self.write(&first);
            self.choice(slot, low);
            self.write(between);
            self.choice(slot, high);
            return self.write(last);
        };
        let first_line = self.line + 1;
        match slot {
            Slot::Value(cast) => self.write(&format!("\n{cast}({text})\n")),
            Slot::Gap | Slot::Statement => self.write(&format!("\n{{{text}}}\n")),
        }
        self.span(first_line..self.line, alternatives);
    }

    fn span(&mut self, lines: Range<usize>, alternatives: &[Alternative]) {
        self.schema.spans.push((lines, alternatives.iter().map(|(place, _)| *place).collect()));
    }

    /// The test for whether the switch picks one of these. Their numbers come in runs.
    fn is_one_of(&self, alternatives: &[Alternative]) -> String {
        let runs = alternatives.chunk_by(|(one, _), (next, _)| one + 1 == *next);
        let tests = runs.map(|run| match (run[0].0 + 1, run[run.len() - 1].0 + 1) {
            (first, last) if first == last => format!("{} == {first}", self.switch),
            (first, last) => format!("{0} >= {first} && {0} <= {last}", self.switch),
        });
        tests.collect::<Vec<_>>().join(" || ")
    }
}
