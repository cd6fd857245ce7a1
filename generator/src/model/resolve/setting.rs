//! Narrows fields by settings such as `K=1..10`, `S="ab"` and `len(S)=5`.

use super::alphabet::{alphabet, set_alphabet};
use super::{Resolved, Resolver, big};
use crate::SpecError;
use crate::forms::big::{BigRange, compare};
use crate::model::{Expr, Field, Form, Kind, Narrowing, Op, Range};
use crate::suggest::did_you_mean;
use crate::syntax::{self, SettingValue, SourceText, clip};

pub(super) struct Setting {
    source: SourceText,
    /// Its value is resolved where the field is declared, and may use earlier names.
    syntax: syntax::Setting,
    /// Its one number is the greatest magnitude.
    is_cap: bool,
}

impl Setting {
    pub(super) fn parse(narrowing: &Narrowing) -> Result<Setting, SpecError> {
        let (origin, text, may_cap) = match narrowing {
            Narrowing::Exactly(text) => ("--set", text, false),
            Narrowing::UpTo(text) => ("--reference-up-to", text, true),
        };
        let source = SourceText { origin: origin.to_owned(), text: text.to_owned() };
        let syntax = syntax::setting(text).map_err(|error| source.reject(&error))?;
        let is_cap = may_cap && matches!(&syntax.value, SettingValue::Range(range) if range.hi.is_none());
        Ok(Setting { source, syntax, is_cap })
    }

    fn applies_to(&self, field: &Field) -> bool {
        self.syntax.name.text == field.name && field.kind == Kind::Plain
    }
}

impl Resolver<'_> {
    /// Applies each setting that names `field`.
    pub(super) fn narrow(&mut self, field: &mut Field) -> Resolved<()> {
        for setting in self.settings {
            if setting.applies_to(field) {
                // After an error, the source stays the setting's, since that is what the error points into.
                let description = std::mem::replace(&mut self.source, &setting.source);
                self.apply(setting, field)?;
                self.source = description;
            }
        }
        Ok(())
    }

    fn apply(&mut self, whole: &Setting, field: &mut Field) -> Resolved<()> {
        let (name, setting) = (clip(&field.name), &whole.syntax);
        let start = match &setting.value {
            SettingValue::Range(range) => range.lo.leftmost().span,
            SettingValue::Alphabet(_, span) => *span,
        };
        if setting.of_length {
            let Some(length) = field.dims.last_mut().filter(|dim| !dim.exact) else {
                return Err(start.error(format!("the length of {name} is not a range; set the field that sizes it")));
            };
            return self.narrow_range(length, whole, &format!("len({name})"), 0);
        }
        match (&field.form, &setting.value) {
            (Form::Big(own), SettingValue::Range(range)) => {
                let ends = [&range.lo, range.hi.as_ref().unwrap_or(&range.lo)].map(big::constant);
                let [Some(lo), Some(hi)] = ends else { return Err(start.error(format!("set {name} to constants"))) };
                let lo = if whole.is_cap { big::negated(&hi) } else { lo };
                let lo = std::cmp::max_by(lo, own.lo.clone(), |a, b| compare(a, b));
                let hi = std::cmp::min_by(hi, own.hi.clone(), |a, b| compare(a, b));
                return self.big_integer(field, BigRange { lo, hi }, range);
            }
            (form, _) if form.is_by_value() => {}
            _ => return Err(start.error(format!("the values of {name} cannot be set; set its size instead"))),
        }
        if !field.words.is_empty() {
            let is_set = |word: &String| matches!(&setting.value, SettingValue::Alphabet(set, _) if set == word);
            let advice = || format!("set {name} to one of its words in quotes, such as \"{}\"", clip(&field.words[0]));
            let place = Expr::Int(field.words.iter().position(is_set).ok_or_else(|| start.error(advice()))? as i128);
            field.range = Range::new(place.clone(), place);
            return Ok(());
        }
        if !field.is_text() {
            return self.narrow_range(&mut field.range, whole, &name, field.decimals.most);
        }
        let SettingValue::Alphabet(letters, _) = &setting.value else {
            return Err(start.error(format!("{name} holds characters; set `{name}=\"ab\"` or `len({name})=1..10`")));
        };
        let kept = alphabet(letters, start)?;
        if let Some(unknown) = kept.iter().find(|letter| !field.alphabet.contains(letter)) {
            return Err(start.error(format!("`{unknown}` is not in the alphabet of {name}")));
        }
        set_alphabet(field, field.alphabet.iter().copied().filter(|letter| kept.contains(letter)).collect());
        Ok(())
    }

    fn narrow_range(&mut self, range: &mut Range, setting: &Setting, name: &str, decimals: u32) -> Resolved<()> {
        let written = match &setting.syntax.value {
            SettingValue::Range(written) => written,
            SettingValue::Alphabet(_, span) => {
                return Err(span.error(format!("expected a number, found `{}`", clip(self.source.quote(*span)))));
            }
        };
        let mut set = self.range_with_decimals(written, decimals)?;
        let estimate = |expr| self.estimate(expr);
        let (least, most) = (estimate(&range.lo).lo, estimate(&range.hi).hi);
        if estimate(&set.lo).hi < least || estimate(&set.hi).lo > most {
            let within = if decimals == 0 { format!("{least}..{most}") } else { range.written.join("..") };
            return Err(written.span().error(format!("{name} is within {within}, and a setting can only narrow that")));
        }
        if setting.is_cap {
            set.lo = Expr::binary(Op::Sub, Expr::Int(0), set.lo);
            set.written[0].clone_from(&range.written[0]);
        }
        let lo = Expr::binary(Op::Max, range.lo.clone(), set.lo);
        let hi = Expr::binary(Op::Min, range.hi.clone(), set.hi);
        *range = Range { lo, hi, written: set.written, exact: false };
        Ok(())
    }

    pub(super) fn refuse_unused_settings(&self) -> Result<(), SpecError> {
        let is_unused = |setting: &&Setting| !self.fields.iter().any(|field| setting.applies_to(field));
        let Some(Setting { source, syntax: syntax::Setting { name, .. }, .. }) = self.settings.iter().find(is_unused)
        else {
            return Ok(());
        };
        let settable = self.fields.iter().filter(|field| field.kind == Kind::Plain);
        let names: Vec<_> = settable.map(|field| field.name.as_str()).collect();
        let advice = did_you_mean(&name.text, names.iter().copied());
        let message =
            format!("`{}` is not one of the fields that can be set: {}{advice}", clip(&name.text), names.join(", "));
        Err(source.reject(&name.span.error(message)))
    }
}
