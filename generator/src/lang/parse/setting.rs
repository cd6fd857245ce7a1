//! Narrows fields by settings such as `K=1..10`, `S="ab"` and `len(S)=5`.

use std::mem;

use super::field::{alphabet, set_alphabet};
use super::{Parsed, Parser, Stream};
use crate::SpecError;
use crate::lang::lexer::{self, Token};
use crate::lang::{Expr, Field, Kind, Op, Range, Source, clip};
use crate::suggest::did_you_mean;

pub(super) struct Setting {
    pub(super) source: Source,
    name: Token,
    of_length: bool,
    /// What follows the `=`, which is parsed where the field is declared and may use earlier names.
    value: Stream,
    used: bool,
}

impl Setting {
    pub(super) fn parse(text: &str) -> Result<Setting, SpecError> {
        let source = Source { origin: "--set".to_owned(), text: text.to_owned() };
        let (name, of_length, value) = Setting::split(text).map_err(|mistake| source.reject(&mistake))?;
        Ok(Setting { source, name, of_length, value, used: false })
    }

    fn split(text: &str) -> Parsed<(Token, bool, Stream)> {
        let mut stream = Stream::new(text)?;
        let of_length = stream.ahead(1).text == "(" && stream.eat("len") && stream.eat("(");
        let name = stream.name("a setting such as `K=1..10`")?;
        if of_length {
            stream.expect(")", "after the name")?;
        }
        stream.expect("=", "and a value or a range, as in `K=1..10`")?;
        Ok((name, of_length, stream))
    }
}

impl Parser {
    /// Applies each setting that names `field`.
    pub(super) fn narrow(&mut self, field: &mut Field) -> Parsed<()> {
        for at in 0..self.settings.len() {
            let setting = &mut self.settings[at];
            if setting.name.text == field.name && field.kind == Kind::Plain {
                setting.used = true;
                let of_length = setting.of_length;
                let description = mem::replace(&mut self.stream, setting.value.clone());
                self.in_setting = Some(at);
                self.apply_setting(field, of_length)?;
                if !self.stream.at_end() {
                    return Err(self.stream.expected("the end of the setting (give each its own --set)"));
                }
                (self.stream, self.in_setting) = (description, None);
            }
        }
        Ok(())
    }

    fn apply_setting(&mut self, field: &mut Field, of_length: bool) -> Parsed<()> {
        let (token, name) = (self.stream.peek().clone(), clip(&field.name));
        if of_length {
            let Some(length) = field.dims.last_mut().filter(|dim| !dim.exact) else {
                return Err(token
                    .span
                    .mistake(format!("the length of {name} is not a range; set the field that sizes it")));
            };
            return self.narrow_range(length, &format!("len({name})"));
        }
        if !field.is_text() {
            return self.narrow_range(&mut field.range, &name);
        }
        let lexer::Kind::Quoted(text) = &token.kind else {
            return Err(token
                .span
                .mistake(format!("{name} holds characters; set `{name}=\"ab\"` or `len({name})=1..10`")));
        };
        self.stream.take();
        let kept = alphabet(text, token.span)?;
        if let Some(stranger) = kept.iter().find(|letter| !field.alphabet.contains(letter)) {
            return Err(token.span.mistake(format!("`{stranger}` is not in the alphabet of {name}")));
        }
        set_alphabet(field, field.alphabet.iter().copied().filter(|letter| kept.contains(letter)).collect());
        Ok(())
    }

    fn narrow_range(&mut self, range: &mut Range, name: &str) -> Parsed<()> {
        let start = self.stream.peek().span;
        let set = self.range()?;
        let estimate = |expr| self.estimates.of(&self.fields, expr);
        let (least, most) = (estimate(&range.lo).lo, estimate(&range.hi).hi);
        if estimate(&set.lo).hi < least || estimate(&set.hi).lo > most {
            let message = format!("{name} is within {least}..{most}, and a setting can only narrow that");
            return Err(self.stream.since(start).mistake(message));
        }
        let lo = Expr::binary(Op::Max, range.lo.clone(), set.lo);
        let hi = Expr::binary(Op::Min, range.hi.clone(), set.hi);
        *range = Range { lo, hi, written: set.written, exact: false };
        Ok(())
    }

    pub(super) fn refuse_unused_settings(&self) -> Result<(), SpecError> {
        let Some(Setting { source, name, .. }) = self.settings.iter().find(|setting| !setting.used) else {
            return Ok(());
        };
        let settable = self.fields.iter().filter(|field| field.kind == Kind::Plain);
        let names: Vec<_> = settable.map(|field| field.name.as_str()).collect();
        let advice = did_you_mean(&name.text, names.iter().copied());
        let message =
            format!("`{}` is not one of the fields that can be set: {}{advice}", clip(&name.text), names.join(", "));
        Err(source.reject(&name.span.mistake(message)))
    }
}
