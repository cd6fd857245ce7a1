//! What a stub works out while it reads: how many values follow, and which alternative does.

use super::super::{list, quote};
use super::reading::Reading;
use crate::StubError;
use crate::model::{Block, Expr, Field, FoldOp, Form, Item, Kind, OneOf, Op, Statement};

impl Reading<'_> {
    /// A length of `field`, or its number of rows.
    pub(super) fn count(&self, count: &Expr, field: &Field) -> Result<String, StubError> {
        let text = self.expr(count).ok_or_else(|| self.refusal(field, "has too involved a size"))?;
        let is_sum = matches!(count, Expr::Binary(Op::Add | Op::Sub | Op::Mul, ..));
        Ok(if is_sum { text[1..text.len() - 1].to_owned() } else { text })
    }

    /// There is none for what the stub keeps no variable of, or holds in another way.
    fn expr(&self, expr: &Expr) -> Option<String> {
        let fields = &self.description.fields;
        Some(match expr {
            Expr::Int(value) if *value < 0 => format!("({value})"),
            Expr::Int(value) => value.to_string(),
            Expr::Scalar(id) if fields[*id].is_integer() => self.variable(*id, self.depth(*id))?,
            Expr::Scalar(id) if fields[*id].is_text() => format!("ord({})", self.variable(*id, self.depth(*id))?),
            Expr::Element(of, indices) if indices.len() == 1 => {
                format!("{}[{} - 1]", self.values(of, Field::is_integer)?, self.expr(&indices[0])?)
            }
            Expr::Abs(inner) => format!("abs({})", self.expr(inner)?),
            Expr::Binary(op, left, right) => {
                let (left, right) = (self.expr(left)?, self.expr(right)?);
                match op {
                    Op::Gcd => return None,
                    Op::Min | Op::Max => format!("{}({left}, {right})", op.sign()),
                    Op::Div => format!("({left} // {right})"),
                    Op::Pow => format!("({left} ** {right})"),
                    _ => format!("({left} {} {right})", op.sign()),
                }
            }
            Expr::Fold(fold) => match fold.op {
                FoldOp::Len => format!("len({})", self.values(&fold.of, |own| !matches!(own.form, Form::Big(_)))?),
                FoldOp::Sum => format!("sum({})", self.values(&fold.of, Field::is_integer)?),
                FoldOp::Min => format!("min({})", self.values(&fold.of, Field::is_integer)?),
                FoldOp::Max => format!("max({})", self.values(&fold.of, Field::is_integer)?),
                FoldOp::Gcd | FoldOp::Connected | FoldOp::Distinct | FoldOp::Sorted => return None,
            },
            _ => return None,
        })
    }

    /// A flat list or a string.
    fn values(&self, of: &Expr, is_fit: fn(&Field) -> bool) -> Option<String> {
        let fields = &self.description.fields;
        match of {
            Expr::Array(id) if fields[*id].dims.len() == 1 && is_fit(&fields[*id]) => {
                self.variable(*id, self.depth(*id))
            }
            Expr::Values(all) => {
                let &[id] = &all.fields[..] else { return None };
                let is_column = matches!(fields[id].within[all.depth..], [rows] if fields[rows].kind == Kind::RowCount);
                self.variable(id, self.depth(id).checked_sub(1)?)
                    .filter(|_| is_column && !fields[id].is_array() && is_fit(&fields[id]))
            }
            _ => None,
        }
    }

    /// The `if`, `elif` or `else` of each alternative.
    pub(super) fn choices(&self, one_of: &OneOf) -> Result<Vec<String>, StubError> {
        let refusal = || self.refusal(&self.description.fields[one_of.choice], "has alternatives that start alike");
        let signs: Vec<_> = one_of.alternatives.iter().map(|block| self.signs(block)).collect();
        let heading = |(number, (own, block)): (usize, (&Vec<String>, &Block))| {
            if number > 0 && number + 1 == signs.len() {
                return Ok("else:".to_owned());
            }
            let mut all = own.clone();
            let alike = (number + 1..signs.len()).filter(|&later| signs[later] == *own);
            for later in alike.map(|later| self.words_in_line(&one_of.alternatives[later])) {
                let count = self.words_in_line(block).filter(|&count| later.is_some_and(|later| later != count));
                all = [own.clone(), vec![format!("len(data.left) == {}", count.ok_or_else(refusal)?)]].concat();
            }
            let keyword = if number == 0 { "if" } else { "elif" };
            Ok(format!("{keyword} {}:", if all.is_empty() { "True".into() } else { all.join(" and ") }))
        };
        signs.iter().zip(&one_of.alternatives).enumerate().map(heading).collect()
    }

    /// What holds where this alternative comes next: the conditions that it starts with, and what its first word is like.
    fn signs(&self, block: &Block) -> Vec<String> {
        let condition = |statement: &Statement| match statement {
            Statement::Require(id) => self.expr(&self.description.checks[*id].condition),
            _ => None,
        };
        let first_word = block.first_item().map(|item| {
            let field = match item {
                Item::Word(word) => return format!("data.peek() == {}", quote(word)),
                Item::Field(id) => &self.description.fields[*id],
            };
            match (&field.words[..], self.expr(&field.range.lo).zip(self.expr(&field.range.hi))) {
                _ if field.is_text() => format!("data.peek()[:1] in {}", quote(&String::from_iter(&field.alphabet))),
                ([], Some((lo, hi))) if field.is_integer() => {
                    format!("data.peek().lstrip(\"-\").isdigit() and {lo} <= int(data.peek()) <= {hi}")
                }
                ([], _) => "data.peek()[-1:].isdigit()".into(),
                (words, _) => format!("data.peek() in {}", list(words.iter().map(|word| quote(word)))),
            }
        });
        block.statements.iter().take_while(|own| own.only_checks()).filter_map(condition).chain(first_word).collect()
    }

    /// On its first line, if that is always the same.
    fn words_in_line(&self, block: &Block) -> Option<usize> {
        let Statement::Line(items) = block.statements.iter().find(|own| !own.only_checks())? else { return None };
        let is_one_word = |item: &Item| match *item {
            Item::Word(_) => true,
            Item::Field(id) => {
                let field = &self.description.fields[id];
                !field.is_array() || (field.is_text() && !field.has_spaces())
            }
        };
        items.iter().all(is_one_word).then_some(items.len())
    }
}
