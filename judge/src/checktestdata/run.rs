//! Running a script on an input.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::pattern::Pattern;
use super::table::{self, Indices, Table};
use super::value::Value;
use super::{Command, Expr, Line, Rounds, Script, Stop, Variable, input};
use crate::base::text::{clip, one_line};

/// A script that takes more commands than this, and this many more for each byte, is taken never to end.
const STEPS: (u64, u64) = (50_000_000, 500);

impl From<String> for Stop {
    fn from(cause: String) -> Self {
        Self::Fails(cause)
    }
}

struct Run<'a> {
    script: &'a Script,
    rest: &'a str,
    tables: Vec<Table>,
    patterns: HashMap<Arc<String>, Pattern>,
    steps_left: u64,
    /// The script's line that is running.
    line: usize,
}

pub(super) fn whole(script: &Script, text: &str) -> Result<(), Stop> {
    let (tables, steps_left) = (vec![Table::default(); script.names.len()], STEPS.0 + STEPS.1 * text.len() as u64);
    let mut run = Run { script, rest: text, tables, patterns: HashMap::new(), steps_left, line: 1 };
    run.block(&script.commands).and_then(|()| run.command(&Command::End)).map_err(|stop| match stop {
        Stop::Fails(cause) => Stop::Fails(format!("on its line {}, {cause}", run.line)),
        Stop::Refuses(cause) => {
            let line = 1 + text[..text.len() - run.rest.len()].matches('\n').count();
            Stop::Refuses(format!("line {line}: {cause} (line {} of the script)", run.line))
        }
    })
}

impl Run<'_> {
    fn block(&mut self, lines: &[Line]) -> Result<(), Stop> {
        self.steps_left = self.steps_left.checked_sub(1 + lines.len() as u64).ok_or("it does not end".to_owned())?;
        lines.iter().try_for_each(|line| {
            self.line = line.number;
            self.command(&line.command)
        })
    }

    fn expect(&self, holds: bool, what: impl FnOnce() -> String) -> Result<(), Stop> {
        let found = || match self.rest {
            "" => "the end".to_owned(),
            rest => format!("`{}`", one_line(&clip(&input::readable(rest), 20))),
        };
        if holds { Ok(()) } else { Err(Stop::Refuses(format!("expected {}, found {}", what(), found()))) }
    }

    fn command(&mut self, command: &Command) -> Result<(), Stop> {
        match command {
            Command::Text(text) => {
                let text = self.value(text)?.text()?;
                self.expect(self.rest.starts_with(&**text), || format!("`{}`", one_line(&input::readable(&text))))?;
                self.rest = &self.rest[text.len()..];
                Ok(())
            }
            Command::End => self.expect(self.rest.is_empty(), || "the end".into()),
            Command::Integer { ends, into } => {
                let ends = [self.value(&ends[0])?.if_integer()?, self.value(&ends[1])?.if_integer()?];
                let token = input::integer(self.rest);
                self.expect(input::is_tidy_integer(token), || "an integer".into())?;
                self.number(token, Value::number(token), ends, into.as_ref())
            }
            Command::Real { ends, decimals, into, is_scientific } => {
                let ends = [self.value(&ends[0])?, self.value(&ends[1])?];
                let mut real = input::Real::at_start_of(self.rest);
                if *is_scientific == Some(false) {
                    real.exponent = "";
                }
                let (token, unsigned) = (&self.rest[..real.len()], real.whole.trim_start_matches('-'));
                let mut is_good = input::is_tidy_integer(unsigned)
                    && real.has_tidy_exponent()
                    && *is_scientific != Some(real.exponent.is_empty())
                    && !(real.len() == real.whole.len() && self.rest[real.len()..].starts_with('.'));
                if let Some([least, most]) = decimals {
                    let allowed = self.value(least)?.count()? as usize..=self.value(most)?.count()? as usize;
                    is_good &= allowed.contains(&real.fraction.len().saturating_sub(1))
                        && (real.exponent.is_empty()
                            || (unsigned.len() == 1 && unsigned != "0" && !real.fraction.is_empty()));
                }
                self.expect(is_good, || "a real in the notation that is asked for".into())?;
                let exponent = if real.exponent.is_empty() { "e0" } else { "" };
                self.number(token, Value::number(&format!("{token}{exponent}")), ends, into.as_ref())
            }
            Command::Pattern { pattern, into } => self.pattern(pattern, into.as_ref()),
            Command::Assert(test) if self.value(test)?.truth()? => Ok(()),
            Command::Assert(_) => Err(Stop::Refuses("an assertion does not hold".into())),
            Command::Set(all) => {
                all.iter().try_for_each(|(variable, value)| self.set(Some(variable), self.value(value)?))
            }
            Command::Unset(names) => {
                names.iter().for_each(|&name| self.tables[name] = Table::default());
                Ok(())
            }
            Command::Loop { counter, rounds, separator, body } => {
                self.repeat(counter.as_ref(), rounds, separator.as_deref(), body)
            }
            Command::If { test, then, otherwise } => {
                self.block(if self.value(test)?.truth()? { then } else { otherwise })
            }
        }
    }

    fn number(
        &mut self,
        token: &str,
        value: Option<Value>,
        [least, most]: [Value; 2],
        into: Option<&Variable>,
    ) -> Result<(), Stop> {
        let refusal = || Stop::Refuses(format!("{} is out of its range", clip(token, 30)));
        let value = value.ok_or_else(refusal)?;
        if value.compare(&least)?.is_lt() || value.compare(&most)?.is_gt() {
            return Err(refusal());
        }
        self.rest = &self.rest[token.len()..];
        self.set(into, value)
    }

    fn pattern(&mut self, pattern: &Expr, into: Option<&Variable>) -> Result<(), Stop> {
        let pattern = self.value(pattern)?.text()?;
        let length = match self.patterns.entry(Arc::clone(&pattern)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Pattern::new(&pattern)?),
        }
        .longest(self.rest)?;
        self.expect(length.is_some(), || format!("`{}`", one_line(&input::readable(&pattern))))?;
        let text;
        (text, self.rest) = self.rest.split_at(length.unwrap_or(0));
        self.set(into, text.into())
    }

    fn repeat(
        &mut self,
        counter: Option<&Variable>,
        rounds: &Rounds,
        separator: Option<&Line>,
        body: &[Line],
    ) -> Result<(), Stop> {
        let count = if let Rounds::Count(count) = rounds { self.value(count)?.count()? } else { u32::MAX };
        let mut done = 0;
        loop {
            self.set(counter, Value::Small(done.into()))?;
            if done == count || matches!(rounds, Rounds::While(test) if !self.value(test)?.truth()?) {
                return Ok(());
            }
            self.block(separator.filter(|_| done > 0).map_or(&[], std::slice::from_ref))?;
            self.block(body)?;
            done += 1;
        }
    }

    fn set(&mut self, variable: Option<&Variable>, value: Value) -> Result<(), Stop> {
        let Some(variable) = variable else { return Ok(()) };
        let indices = self.indices(variable)?;
        self.tables[variable.name].set(indices, value);
        Ok(())
    }

    fn indices(&self, variable: &Variable) -> Result<Indices, String> {
        let indices = variable.indices.iter().map(|index| self.value(index)?.if_integer());
        indices.collect::<Result<Vec<_>, _>>().map(Indices::from)
    }

    /// One that has some value.
    fn table(&self, name: usize) -> Result<&Table, String> {
        Some(&self.tables[name]).filter(|table| !table.is_empty()).ok_or_else(|| self.undefined(name))
    }

    fn undefined(&self, name: usize) -> String {
        format!("`{}` has no value", self.script.names[name])
    }

    fn value(&self, expr: &Expr) -> Result<Value, String> {
        Ok(match expr {
            Expr::Constant(value) => value.clone(),
            Expr::Variable(variable) => {
                let value = self.tables[variable.name].get(&self.indices(variable)?);
                value.ok_or_else(|| self.undefined(variable.name))?.clone()
            }
            Expr::Not(test) => Value::Truth(!self.value(test)?.truth()?),
            Expr::Binary(sign, sides) => match (*sign, self.value(&sides[0])?) {
                ("&&" | "||", left) if left.truth()? == (*sign == "||") => left,
                ("&&" | "||", _) => Value::Truth(self.value(&sides[1])?.truth()?),
                (_, left) => left.apply(sign, self.value(&sides[1])?)?,
            },
            Expr::Length(text) => Value::Small(self.value(text)?.text()?.chars().count() as i64),
            Expr::NextIsIn(letters) => {
                let letters = self.value(letters)?.text()?;
                Value::Truth(self.rest.starts_with(|next| letters.contains(next)))
            }
            Expr::IsAtEnd => Value::Truth(self.rest.is_empty()),
            Expr::Unique(names) => Value::Truth(table::are_unique(
                &names.iter().map(|&name| self.table(name)).collect::<Result<Vec<_>, _>>()?,
            )),
            Expr::InArray(item, name) => Value::Truth(self.table(*name)?.contains(&self.value(item)?)),
        })
    }
}
