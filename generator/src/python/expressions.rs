//! Expressions, as the constructors of validator_values.py.

use super::{Writer, boolean, columns, list, quote};
use crate::model::{AllRows, Expr, FoldOp, Form, Members, Range, Source};

fn rows(constructor: &str, name: &AllRows) -> String {
    format!("{constructor}({}, {})", columns(&name.fields), name.depth)
}

impl Writer<'_> {
    pub(super) fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Int(value) => format!("Int({value})"),
            Expr::Scalar(id) => format!("Scalar(c[{id}])"),
            Expr::Array(id) => format!("Array(c[{id}])"),
            Expr::Size(id) => format!("Size(c[{id}])"),
            Expr::Values(name) => rows("Values", name),
            Expr::Lengths(name) => rows("Lengths", name),
            Expr::Text(letters) => format!("Text({})", quote(&String::from_iter(letters))),
            Expr::Element(of, indices) => {
                format!("Element({}, {})", self.expr(of), list(indices.iter().map(|index| self.expr(index))))
            }
            Expr::Row(name, index) => format!("Row({}, {})", rows("Lengths", name), self.expr(index)),
            Expr::Order(left, right) => {
                let are_numbers = boolean(self.is_big(left) || self.is_big(right));
                format!("Order({}, {}, {are_numbers})", self.expr(left), self.expr(right))
            }
            Expr::In(item, source) => format!("In({}, {})", self.expr(item), self.source(source)),
            Expr::WordIn(word, source) => format!("WordIn({}, {})", self.expr(word), self.source(source)),
            Expr::Abs(inner) => format!("Abs({})", self.expr(inner)),
            Expr::Binary(op, left, right) => {
                format!("Binary({}, \"{}\", {})", self.expr(left), op.sign(), self.expr(right))
            }
            Expr::Fold(fold) => {
                let name = format!("{:?}", fold.op).to_lowercase();
                let grid = fold.of.first_array().filter(|_| fold.op == FoldOp::Connected);
                let grid = grid.map(|id| format!(", c[{id}]")).unwrap_or_default();
                format!("Fold(\"{name}\", {}, Kept({}){grid})", self.expr(&fold.of), columns(&fold.reads))
            }
        }
    }

    fn is_big(&self, side: &Expr) -> bool {
        let id = match side {
            Expr::Array(id) => id,
            Expr::Row(name, _) => &name.fields[0],
            _ => return false,
        };
        matches!(self.0.fields[*id].form, Form::Big(_))
    }

    pub(super) fn range(&self, range: &Range) -> String {
        format!("({}, {})", self.expr(&range.lo), self.expr(&range.hi))
    }

    pub(super) fn ranges(&self, ranges: &[Range]) -> String {
        list(ranges.iter().map(|range| self.range(range)))
    }

    pub(super) fn members(&self, members: &Members) -> String {
        match members {
            Members::Numbers(numbers) => format!("Members(numbers={})", self.expr(numbers)),
            Members::Ranges(ranges) => format!("Members(ranges={})", self.ranges(ranges)),
            Members::Word(word) => format!("Members(word={})", self.expr(word)),
            Members::Words(name) => format!("Members(words={})", rows("Lengths", name)),
        }
    }

    pub(super) fn source(&self, source: &Source) -> String {
        let members = match source {
            Source::Bag(_) => "None".to_owned(),
            Source::Earlier { members, .. } => self.members(members),
        };
        format!("Source(Kept({}), {members})", columns(source.reads()))
    }
}
