//! Lays an input out as text, and sums it up in a few words.

use super::{Cursor, Data};
use crate::model::{Block, Description, Field, FieldId, Item, Kind, Role, Statement};

pub(super) fn text(description: &Description, data: &Data) -> String {
    let values: usize = data.iter().map(|column| column.values.len()).sum();
    let mut printer =
        Printer { fields: &description.fields, cursor: Cursor::new(data), text: String::with_capacity(values * 4) };
    printer.block(&description.body);
    printer.text
}

/// The text of the pass through `block` that `cursor` stands before.
pub(crate) fn text_of_block(fields: &[Field], block: &Block, cursor: Cursor) -> String {
    let mut printer = Printer { fields, cursor, text: String::new() };
    printer.block(block);
    printer.text
}

pub(super) fn summary(description: &Description, data: &Data) -> String {
    const MOST_PARTS: usize = 4;
    let parts = description.fields.iter().zip(data).filter_map(|(field, column)| {
        let is_top = field.within.is_empty();
        let (name, value) = if field.free_length().is_some() {
            (format!("len({})", field.name), column.shapes.iter().map(|shape| shape.cells().len()).max()?.to_string())
        } else if field.kind == Kind::Plain
            && !field.is_array()
            && !field.is_text()
            && field.words.is_empty()
            && (is_top || field.role == Role::Size)
        {
            (field.name.clone(), field.show(*column.values.iter().max()?))
        } else {
            return None;
        };
        let is_one = column.shapes.len() == 1 || column.shapes.is_empty() && column.values.len() == 1;
        Some(format!("{name}{}{value}", if is_one { "=" } else { "<=" }))
    });
    parts.take(MOST_PARTS).collect::<Vec<_>>().join(", ")
}

struct Printer<'p> {
    fields: &'p [Field],
    cursor: Cursor<'p>,
    text: String,
}

impl Printer<'_> {
    fn block(&mut self, block: &Block) {
        for statement in &block.statements {
            match statement {
                Statement::Line(items) => self.line(items),
                Statement::Part(items) => self.items(items),
                Statement::Require(_) | Statement::Change(_) => {}
                Statement::Repeat(repeat) => {
                    (0..self.cursor.next_count(repeat.row_count)).for_each(|_| self.block(&repeat.body))
                }
                Statement::OneOf(one_of) => {
                    let chosen = self.cursor.next_count(one_of.choice);
                    self.block(&one_of.alternatives[chosen]);
                }
            }
        }
    }

    fn line(&mut self, items: &[Item]) {
        let &[Item::Field(id)] = items else { return self.ended(|printer| printer.items(items)) };
        let ([layers, rows, length], values) = self.cursor.next(id);
        for row in 0..layers * rows {
            self.ended(|printer| printer.values(id, &values[row * length..][..length]));
        }
    }

    fn ended(&mut self, print: impl FnOnce(&mut Self)) {
        print(self);
        self.text.push('\n');
    }

    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Word(word) => {
                    self.separate();
                    self.text.push_str(word);
                }
                &Item::Field(id) => {
                    let (_, values) = self.cursor.next(id);
                    self.values(id, values);
                }
            }
        }
    }

    fn values(&mut self, id: FieldId, values: &[i64]) {
        let field = &self.fields[id];
        for (at, &value) in values.iter().enumerate() {
            if at == 0 || !field.is_text() {
                self.separate();
            }
            field.write(&mut self.text, value);
        }
    }

    fn separate(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
    }
}
