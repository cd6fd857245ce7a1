//! The plain Python that reads an input. A name within rows is a list, whose last element is the present row's.

use super::super::quote;
use crate::StubError;
use crate::model::{Block, Description, Field, FieldId, Form, Item, Kind, OneOf, Repeat, Statement};

/// Python's own words, and those that the reading and the stubs use.
const TAKEN: &str = "False None True and as assert async await break class continue def del elif else except finally for \
                     from global if import in is lambda nonlocal not or pass raise return try while with yield \
                     abs int len list map max min ord range sum _ ans data out test Reader";

pub(super) struct Reading<'d> {
    pub(super) description: &'d Description,
    tests: Option<&'d Repeat>,
    /// By field. It is empty for one that needs no variable.
    names: Vec<String>,
    /// The names that a test has.
    pub(super) fields: Vec<String>,
    pub(super) code: String,
    indent: usize,
    is_line_begun: bool,
}

impl<'d> Reading<'d> {
    pub(super) fn of(description: &'d Description, tests: Option<&'d Repeat>) -> Result<Self, StubError> {
        let (names, fields, code) = (names(description), Vec::new(), String::new());
        let mut reading = Self { description, tests, names, fields, code, indent: 1, is_line_begun: false };
        let block = tests.map_or(&description.body, |tests| &tests.body);
        reading.fields = reading.names_in(tests.map_or(0..description.fields.len(), |_| block.fields.clone()));
        reading.statements(&description.body)?;
        if tests.is_none() {
            reading.line(format!("yield None, [{}]", reading.fields.join(", ")));
        }
        Ok(reading)
    }

    /// Each once, less those of counters.
    fn names_in(&self, fields: std::ops::Range<FieldId>) -> Vec<String> {
        let mut names = Vec::new();
        for name in fields.filter(|&id| self.description.fields[id].kind != Kind::Counter).map(|id| &self.names[id]) {
            names.extend((!name.is_empty() && !names.contains(name)).then(|| name.clone()));
        }
        names
    }

    /// How many blocks of rows lie around a field, besides the tests.
    pub(super) fn depth(&self, id: FieldId) -> usize {
        let fields = &self.description.fields;
        let is_rows =
            |&&own: &&FieldId| fields[own].kind == Kind::RowCount && self.tests.is_none_or(|it| it.row_count != own);
        fields[id].within.iter().filter(is_rows).count()
    }

    /// What a field has in the present row of the blocks down to `depth`.
    pub(super) fn variable(&self, id: FieldId, depth: usize) -> Option<String> {
        let depth = if self.description.fields[id].kind == Kind::Counter { 0 } else { depth };
        Some(&self.names[id]).filter(|name| !name.is_empty()).map(|name| format!("{name}{}", "[-1]".repeat(depth)))
    }

    fn line(&mut self, text: impl AsRef<str>) {
        self.code += &format!("{}{}\n", "    ".repeat(self.indent), text.as_ref());
    }

    fn assign(&mut self, name: &str, depth: usize, value: &str) {
        self.line(match depth {
            0 => format!("{name} = {value}"),
            _ => format!("{name}{}.append({value})", "[-1]".repeat(depth - 1)),
        });
    }

    /// `heading` is a line that ends with a colon.
    fn nested(
        &mut self,
        heading: &str,
        body: impl FnOnce(&mut Self) -> Result<(), StubError>,
    ) -> Result<(), StubError> {
        self.line(heading);
        let length = self.code.len();
        self.indent += 1;
        body(self)?;
        if self.code.len() == length {
            self.line("pass");
        }
        self.indent -= 1;
        Ok(())
    }

    fn statements(&mut self, block: &'d Block) -> Result<(), StubError> {
        for statement in block.statements.iter().filter(|statement| !statement.only_checks()) {
            match statement {
                Statement::Line(items) | Statement::Part(items) => {
                    items.iter().try_for_each(|item| self.item(item))?;
                    self.is_line_begun &= matches!(statement, Statement::Part(_));
                }
                Statement::Repeat(repeat) => self.repeat(repeat)?,
                Statement::OneOf(one_of) => self.one_of(one_of)?,
                Statement::Require(_) | Statement::Change(_) => {}
            }
        }
        Ok(())
    }

    fn item(&mut self, item: &Item) -> Result<(), StubError> {
        match *item {
            Item::Word(_) => self.line("data.word()"),
            Item::Field(id) => self.assign(&self.names[id].clone(), self.depth(id), &self.value(id)?),
        }
        self.is_line_begun = true;
        Ok(())
    }

    fn value(&self, id: FieldId) -> Result<String, StubError> {
        let field = &self.description.fields[id];
        let one = match field.form {
            Form::Big(_) => return Ok("data.int()".into()),
            _ if field.is_integer() => "data.int()",
            _ if field.decimals.most > 0 => "data.real()",
            _ => "data.word()",
        };
        let Some((length, rows)) = field.dims.split_last() else { return Ok(one.into()) };
        let may_be_empty = self.description.estimates.lengths[id].lo <= 0;
        let count = || self.count(&length.hi, field);
        let row = match (field.is_text(), length.exact) {
            (true, _) if field.has_spaces() || (may_be_empty && !length.exact) => {
                format!("\" \".join({})", self.rest_of_line(id, may_be_empty)?)
            }
            (true, true) if may_be_empty => format!("(data.word() if {} else \"\")", count()?),
            (true, _) => one.into(),
            (false, true) if field.is_integer() => format!("data.ints({})", count()?),
            (false, true) => format!("[{one} for _ in range({})]", count()?),
            (false, false) => match self.rest_of_line(id, may_be_empty)? {
                words if field.is_integer() => format!("list(map(int, {words}))"),
                words if field.decimals.most > 0 => format!("[Reader([_]).real() for _ in {words}]"),
                words => words.into(),
            },
        };
        rows.iter()
            .rev()
            .try_fold(row, |row, size| Ok(format!("[{row} for _ in range({})]", self.count(&size.hi, field)?)))
    }

    /// Whether some of what follows on this line is sure to be there. Blank lines are passed over, so a line that may
    /// be blank can be told only at the end of the input.
    fn may_read_on(&self, id: FieldId, may_be_empty: bool) -> Result<bool, StubError> {
        let fields = &self.description.fields;
        let is_after = |other: &Field| other.is_printed() && other.within.first() != Some(&id);
        let is_last = fields[id].within.is_empty() && !fields[id + 1..].iter().any(is_after);
        if may_be_empty && !self.is_line_begun && !is_last {
            return Err(self.refusal(&fields[id], "can be a blank line"));
        }
        Ok(!may_be_empty || is_last)
    }

    fn rest_of_line(&self, id: FieldId, may_be_empty: bool) -> Result<&'static str, StubError> {
        Ok(if self.may_read_on(id, may_be_empty)? { "data.line()" } else { "data.rest()" })
    }

    pub(super) fn refusal(&self, field: &Field, why: &str) -> StubError {
        StubError(format!("a stub cannot read `{}`, which {why}", self.description.source.quote(field.span)))
    }

    fn repeat(&mut self, repeat: &'d Repeat) -> Result<(), StubError> {
        let (id, are_tests) = (repeat.row_count, self.tests.is_some_and(|tests| tests.row_count == repeat.row_count));
        let rows = &self.description.fields[id];
        for name in self.names_in(repeat.body.fields.clone()).iter().filter(|_| !are_tests) {
            self.assign(name, self.depth(id), "[]");
        }
        let counter = repeat.counter.map(|id| self.names[id].clone()).or(are_tests.then(|| "test".into()));
        let goes_on = match (&repeat.until[..], repeat.is_inline) {
            _ if rows.range.exact => None,
            ([], true) => {
                let may_be_empty = self.description.estimates.values[id].lo <= 0;
                self.may_read_on(id, may_be_empty)?.then(|| self.line("data.peek()"));
                Some("data.left".to_owned())
            }
            ([], false) => Some("data.peek()".to_owned()),
            (words, is_inline) => {
                let cut = if is_inline { format!("[:{}]", words.len()) } else { String::new() };
                let words = super::super::list(words.iter().map(|word| quote(word)));
                Some(format!("data.peek() and list(data.left){cut} != {words}"))
            }
        };
        let heading = match (&goes_on, &counter) {
            (Some(condition), _) => format!("while {condition}:"),
            (None, Some(counter)) => format!("for {counter} in range(1, {} + 1):", self.count(&rows.range.hi, rows)?),
            (None, None) => format!("for _ in range({}):", self.count(&rows.range.hi, rows)?),
        };
        let stepped = counter.as_ref().filter(|_| goes_on.is_some());
        stepped.iter().for_each(|counter| self.line(format!("{counter} = 0")));
        self.nested(&heading, |reading| {
            stepped.iter().for_each(|counter| reading.line(format!("{counter} += 1")));
            reading.statements(&repeat.body)?;
            if let Some(counter) = counter.as_ref().filter(|_| are_tests) {
                reading.line(format!("yield {counter}, [{}]", reading.fields.join(", ")));
            }
            Ok(())
        })
    }

    fn one_of(&mut self, one_of: &'d OneOf) -> Result<(), StubError> {
        let OneOf { choice, alternatives } = one_of;
        let (depth, was_begun) = (self.depth(*choice), self.is_line_begun);
        let all = self.names_in(choice + 1..alternatives.last().map_or(0, |last| last.fields.end));
        let are_numbers = alternatives
            .iter()
            .filter_map(Block::first_word)
            .all(|word| word.parse::<u8>().is_ok_and(|own| own.to_string() == word));
        for (heading, block) in self.choices(one_of)?.iter().zip(alternatives) {
            self.is_line_begun = was_begun;
            self.nested(heading, |reading| {
                let tag = block
                    .first_word()
                    .map_or("None".into(), |word| if are_numbers { word.into() } else { quote(word) });
                reading.variable(*choice, 0).iter().for_each(|name| reading.assign(name, depth, &tag));
                reading.statements(block)?;
                let own = reading.names_in(block.fields.clone());
                all.iter().filter(|name| !own.contains(name)).for_each(|name| reading.assign(name, depth, "None"));
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// A name that is used again gets a number, unless the alternatives of one `oneof` share it. The word that they start
/// with is called `kind`.
fn names(description: &Description) -> Vec<String> {
    let (fields, mut tagged) = (&description.fields, Vec::new());
    description.body.visit(&mut |statement| {
        if let Statement::OneOf(one_of) = statement {
            tagged.extend(one_of.alternatives.iter().find_map(Block::first_word).map(|_| one_of.choice));
        }
    });
    let mut names: Vec<String> = Vec::new();
    for (id, field) in fields.iter().enumerate() {
        let is_in_choice = field.within.last().is_some_and(|&own| fields[own].kind == Kind::Choice);
        let is_twin = |other: &Field| {
            is_in_choice && other.is_printed() && (&other.name, &other.within) == (&field.name, &field.within)
        };
        let wanted = if tagged.contains(&id) { "kind" } else { &field.name };
        let name = match fields[..id].iter().position(is_twin).filter(|_| field.is_printed()) {
            Some(twin) => names[twin].clone(),
            None if !field.is_printed() && field.kind != Kind::Counter && !tagged.contains(&id) => String::new(),
            None => {
                let plain =
                    if TAKEN.split(' ').any(|word| word == wanted) { format!("{wanted}_") } else { wanted.into() };
                let is_others = |name: &String| *name != field.name && fields.iter().any(|other| other.name == *name);
                let mut all = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}{number}")));
                all.find(|name| !names.contains(name) && !is_others(name)).unwrap_or(plain)
            }
        };
        names.push(name);
    }
    names
}
