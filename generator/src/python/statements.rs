//! Statements and fields, as the constructors of validator_steps.py and validator_fields.py.

use super::{Writer, boolean, columns, list, quote};
use crate::model::{Block, Direction, Field, FieldId, Form, Item, NewValue, Repeat, Roots, Statement};

/// The names of those that are set.
fn flags<'a>(flags: impl IntoIterator<Item = (&'a str, &'a mut bool)>) -> String {
    list(flags.into_iter().filter(|(_, is_set)| **is_set).map(|(name, _)| quote(name)))
}

impl Writer<'_> {
    /// The end of a function that returns the description.
    pub(super) fn whole(&self) -> String {
        let keys = self.0.keys.iter().map(|key| format!("Key(c[{}], {})", key.scope, columns(&key.fields)));
        format!("    k = {}\n    return {}", list(keys), self.block(&self.0.body, None, None))
    }

    /// `owner` is the row count or the choice that it belongs to.
    fn block(&self, block: &Block, owner: Option<FieldId>, counter: Option<FieldId>) -> String {
        let keys = (0..).zip(&self.0.keys).filter(|(_, key)| Some(key.rows) == owner);
        let keys = list(keys.map(|(place, _): (usize, _)| format!("k[{place}]")));
        let steps = block.statements.iter().flat_map(|statement| self.steps(statement));
        let indent = "    ".repeat(block.depth + 1);
        let steps = counter.map(|id| format!("Count(c[{id}])")).into_iter().chain(steps);
        let steps: String = steps.map(|step| format!("{indent}    {step},\n")).collect();
        format!("Block({}, c[{}:{}], {keys}, [\n{steps}{indent}])", block.depth, block.fields.start, block.fields.end)
    }

    fn steps(&self, statement: &Statement) -> Vec<String> {
        match statement {
            Statement::Line(items) => [self.items(items), vec!["EndLine()".into()]].concat(),
            Statement::Part(items) => self.items(items),
            Statement::Require(check) => vec![self.check(*check)],
            Statement::Change(change) => vec![match &change.value {
                NewValue::Number(value) => format!("Assign(c[{}], {})", change.target, self.expr(value)),
                NewValue::Members(op, members) => {
                    format!("ChangeSet(c[{}], \"{}\", {})", change.target, op.sign(), self.members(members))
                }
            }],
            Statement::Repeat(repeat) => vec![self.repeat(repeat)],
            Statement::OneOf(one_of) => {
                let blocks = one_of.alternatives.iter().map(|block| self.block(block, Some(one_of.choice), None));
                vec![format!("OneOf(c[{}], {})", one_of.choice, list(blocks))]
            }
        }
    }

    fn items(&self, items: &[Item]) -> Vec<String> {
        let steps = |item: &Item| match *item {
            Item::Word(ref word) => vec![format!("Word({})", quote(word))],
            Item::Field(id) => {
                let checks = self.0.fields[id].checks.iter().map(|&check| self.check(check));
                [self.field(id)].into_iter().chain(checks).collect()
            }
        };
        items.iter().flat_map(steps).collect()
    }

    fn check(&self, id: usize) -> String {
        let check = &self.0.checks[id];
        format!("Require({}, {})", quote(self.0.source.quote(check.span)), self.expr(&check.condition))
    }

    fn repeat(&self, repeat: &Repeat) -> String {
        let mut parts = vec![
            format!("c[{}]", repeat.row_count),
            self.range(&self.0.fields[repeat.row_count].range),
            self.block(&repeat.body, Some(repeat.row_count), repeat.counter),
        ];
        parts.extend(
            (!repeat.until.is_empty()).then(|| format!("until={}", list(repeat.until.iter().map(|word| quote(word))))),
        );
        parts.extend(repeat.is_inline.then(|| "is_inline=True".into()));
        if let Some(graph) = &repeat.graph {
            let (mut own, mut is_tree) = (graph.flags, graph.flags.tree);
            let named = flags(own.by_name().into_iter().chain([("tree", &mut is_tree)]));
            parts.push(format!("pairs={}, flags={named}", columns(&graph.ends)));
            let reach = list(graph.reach.iter().map(|vertex| self.expr(vertex)));
            parts.push(format!("vertices={}, reach={reach}", self.expr(&graph.vertices)));
        }
        if let Some(polygon) = &repeat.polygon {
            let named = flags({ polygon.flags }.by_name());
            parts.push(format!("pairs={}, flags={named}", columns(&polygon.coordinates)));
        }
        format!("Repeat({})", parts.join(", "))
    }

    fn field(&self, id: FieldId) -> String {
        let (fields, field) = (&self.0.fields, &self.0.fields[id]);
        let step = |direction: Direction| if direction == Direction::Up { 1 } else { -1 };
        let rows = field.rows(fields).filter(|_| field.order.or(field.word_order).is_some());
        let options = [
            field.is_array().then(|| format!("dims={}", self.ranges(&field.dims))),
            rows.map(|rows| format!("rows_depth={}", fields[rows].within.len())),
            field.is_text().then(|| format!("alphabet={}", quote(&String::from_iter(&field.alphabet)))),
            (!field.words.is_empty()).then(|| format!("words={}", list(field.words.iter().map(|word| quote(word))))),
            (field.decimals.most > 0).then(|| format!("decimals=({}, {})", field.decimals.least, field.decimals.most)),
            field.distinct.then(|| "is_distinct=True".into()),
            field.order.map(|direction| format!("order={}", step(direction))),
            field.word_order.map(|direction| format!("word_order={}", step(direction))),
            self.form(field),
        ];
        let options: String = options.into_iter().flatten().map(|option| format!(", {option}")).collect();
        format!("Field({}, c[{id}], {}{options})", quote(&field.name), self.range(&field.range))
    }

    fn form(&self, field: &Field) -> Option<String> {
        let or_none = |number: Option<i64>| number.map_or("None".into(), |number| number.to_string());
        Some(match &field.form {
            Form::Any => return None,
            Form::Set(parts) => format!("parts={}", self.ranges(parts)),
            Form::Prime => "is_prime=True".into(),
            Form::From(source) => format!("source={}", self.source(source)),
            Form::Parents(parents) => {
                let is_forest = boolean(matches!(parents.roots, Roots::Many(_)));
                format!("parents=({}, {}, {is_forest})", parents.first, or_none(parents.mark()))
            }
            Form::Brackets => "is_brackets=True".into(),
            Form::Pattern(pattern) => {
                let next =
                    pattern.transitions().iter().map(|row| list(row.iter().map(|next| or_none(next.map(i64::from)))));
                format!("pattern=({}, {})", list(next), list(pattern.accepting_states()))
            }
            Form::Big(range) => {
                let [lo, hi] = [&range.lo, &range.hi].map(|end| quote(&String::from_utf8_lossy(end)));
                format!("big_ends=({lo}, {hi})")
            }
        })
    }
}
