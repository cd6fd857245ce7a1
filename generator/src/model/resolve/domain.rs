//! Resolves what follows a field's colon.

use std::sync::Arc;

use super::alphabet::{alphabet, set_alphabet};
use super::{Resolved, Resolver, big};
use crate::forms::big::{ALPHABET, BigRange, compare};
use crate::forms::pattern::Automaton;
use crate::model::{Decimals, Expr, Field, Form, Kind, Op, Parents, Range};
use crate::syntax::{self, Domain, ExprKind, Span, clip};

const MAX_PARTS: usize = 100;

impl Resolver<'_> {
    pub(super) fn domain(&mut self, field: &mut Field, written: &syntax::Field) -> Resolved<()> {
        match &written.domain {
            Domain::Range(range) => match big::range(range) {
                Some(ends) => self.big_integer(field, ends, range)?,
                None => self.numbers(field, range, written.decimals)?,
            },
            Domain::Alphabet(letters, span) if letters.contains(' ') => {
                self.words_with_spaces(field, letters, *span)?
            }
            Domain::Alphabet(letters, span) => set_alphabet(field, alphabet(letters, *span)?),
            Domain::Permutation(span) => {
                require_exact_array(field, *span, "`perm`", "P[N]: perm")?;
                field.range = Range::new(Expr::Int(1), field.cells(|dim| &dim.hi));
                (field.kind, field.distinct) = (Kind::Permutation, true);
            }
            Domain::Set(parts, span) => self.set(field, parts, written.decimals, *span)?,
            Domain::Pattern(pattern, span) => set_pattern(field, pattern, *span)?,
            Domain::Brackets(pairs, span) => set_brackets(field, pairs, *span)?,
            Domain::Parents(parents, span) => set_parents(field, *parents, *span)?,
            Domain::From(source) => self.pick(field, source)?,
        }
        let is_plain = field.kind == Kind::Plain && !field.is_text() && field.words.is_empty();
        if written.decimals.is_some() && !(is_plain && matches!(field.form, Form::Any | Form::Set(_))) {
            return Err(field.span.error("`decimals` needs a range of numbers, as in `x: 0..1 decimals 0..6`"));
        }
        if written.prime {
            if !(is_plain && field.is_integer() && matches!(field.form, Form::Any)) {
                return Err(field.span.error("`prime` needs a range of 64-bit integers, as in `P: 2..1e9 prime`"));
            }
            field.form = Form::Prime;
        }
        if matches!(field.form, Form::Parents(_)) && (field.distinct || field.order.is_some()) {
            return Err(field.span.error("parents cannot be distinct or in order; use a `require`"));
        }
        if field.is_whole_word() {
            field.word_order = field.order.take();
        }
        Ok(())
    }

    fn shown_decimals(&mut self, ranges: &[syntax::Range], stated: Option<Decimals>) -> Resolved<Decimals> {
        stated.map_or_else(|| self.decimals_of(ranges).map(|shown| Decimals { least: shown, most: shown }), Ok)
    }

    /// A range, where `permutation` and `1-10` are common slips.
    fn numbers(&mut self, field: &mut Field, written: &syntax::Range, decimals: Option<Decimals>) -> Resolved<()> {
        let first = &written.lo.leftmost().kind;
        if let ExprKind::Name(name, _) = first
            && name.text.starts_with("perm")
            && self.look_up(name).is_err()
        {
            return Err(name.span.error(format!("unknown name `{}`; did you mean `perm`?", clip(&name.text))));
        }
        field.decimals = self.shown_decimals(std::slice::from_ref(written), decimals)?;
        field.range = self.range_with_decimals(written, field.decimals.most)?;
        let is_dashed = field.range.written[0].contains('-') && matches!(first, ExprKind::Int(..));
        if field.range.exact && is_dashed && self.estimate(&field.range.hi).hi <= 0 {
            return Err(written.span().error("write a range with two dots, as in `1..10`"));
        }
        Ok(())
    }

    pub(super) fn big_integer(&mut self, field: &mut Field, ends: BigRange, written: &syntax::Range) -> Resolved<()> {
        if compare(&ends.lo, &ends.hi).is_gt() {
            return Err(written.span().error("this range is empty: it starts above its end"));
        }
        let [shortest, longest] = ends.lengths().map(|length| Expr::Int(length as i128));
        set_alphabet(field, ALPHABET.map(char::from).into());
        field.range.written = self.ends_as_written(written);
        (field.dims, field.form) = (vec![Range::new(shortest, longest)], Form::Big(Arc::new(ends)));
        Ok(())
    }

    fn words_with_spaces(&mut self, field: &mut Field, letters: &str, span: Span) -> Resolved<()> {
        if !field.is_array() {
            return Err(
                span.error("one character cannot be a space; for a line with spaces, write `S[1..80]: \"a-z \"`")
            );
        }
        let letters = alphabet(&letters.replace(' ', ""), span)?;
        let word = format!("[{}]+", regex_syntax::escape(&String::from_iter(letters)));
        set_pattern(field, &format!("({word}( {word})*)?"), span)
    }

    fn set(
        &mut self,
        field: &mut Field,
        parts: &[syntax::Range],
        decimals: Option<Decimals>,
        span: Span,
    ) -> Resolved<()> {
        if parts.iter().any(|part| matches!(part.lo.kind, ExprKind::Quoted(_))) {
            return set_words(field, parts);
        }
        if !(1..=MAX_PARTS).contains(&parts.len()) {
            return Err(span.error(format!("a set has from 1 to {MAX_PARTS} numbers and ranges")));
        }
        field.decimals = self.shown_decimals(parts, decimals)?;
        let ranges: Vec<_> =
            parts.iter().map(|part| self.range_with_decimals(part, field.decimals.most)).collect::<Resolved<_>>()?;
        let outermost = |op: Op, end: fn(&Range) -> &Expr| {
            let mut ends = ranges.iter().map(end);
            let first = ends.next().cloned().unwrap_or(Expr::Int(0));
            // Where one end always lies beyond the others, it stays as simple as it was written.
            ends.fold(first, |best, other| {
                let beyond = if op == Op::Min { Op::Le } else { Op::Ge };
                let wins = |a: &Expr, b: &Expr| self.estimate(a).apply(beyond, self.estimate(b)).lo > 0;
                match (wins(&best, other), wins(other, &best)) {
                    (true, _) => best,
                    (_, true) => other.clone(),
                    _ => Expr::binary(op, best, other.clone()),
                }
            })
        };
        field.range = Range::new(outermost(Op::Min, |part| &part.lo), outermost(Op::Max, |part| &part.hi));
        field.form = Form::Set(ranges);
        Ok(())
    }
}

fn require_exact_array(field: &Field, span: Span, what: &str, example: &str) -> Resolved<()> {
    if field.is_array() && field.dims.iter().all(|dim| dim.exact) {
        return Ok(());
    }
    Err(span.error(format!("{what} needs an array of exact length, as in `{example}`")))
}

fn set_words(field: &mut Field, parts: &[syntax::Range]) -> Resolved<()> {
    for part in parts {
        match (&part.lo.kind, &part.hi) {
            (ExprKind::Quoted(word), None) if field.words.contains(word) => {}
            (ExprKind::Quoted(word), None) if !word.is_empty() && !word.contains(char::is_whitespace) => {
                field.words.push(word.clone());
            }
            _ => {
                let advice = "a set of words holds single words in quotes; for anything else, use `oneof`";
                return Err(part.span().error(advice));
            }
        }
    }
    field.range = Range::new(Expr::Int(0), Expr::Int(field.words.len() as i128 - 1));
    Ok(())
}

fn set_pattern(field: &mut Field, pattern: &str, span: Span) -> Resolved<()> {
    let automaton = Automaton::new(pattern).map_err(|cause| span.error(cause))?;
    let (shortest, longest) = automaton.lengths().ok_or_else(|| span.error("this pattern matches nothing"))?;
    if !field.is_array() {
        let advice = "this pattern has no longest match; bound the length, as in `S[1..100]: /[a-z]+/`";
        let longest = longest.ok_or_else(|| span.error(advice))?;
        field.dims.push(Range::new(Expr::Int(shortest as i128), Expr::Int(longest as i128)));
    }
    set_alphabet(field, automaton.alphabet.clone());
    field.form = Form::Pattern(Arc::new(automaton));
    Ok(())
}

fn set_brackets(field: &mut Field, pairs: &str, span: Span) -> Resolved<()> {
    let letters: Vec<char> = pairs.chars().collect();
    let is_fit = |(at, letter): (usize, &char)| !letter.is_whitespace() && !letters[..at].contains(letter);
    if !(1..=256).contains(&letters.len()) || letters.len() % 2 == 1 || !letters.iter().enumerate().all(is_fit) {
        return Err(span.error("write each opening bracket before its closing one, and none twice, as \"()[]\""));
    }
    if !field.is_array() {
        return Err(span.error("`brackets` needs a length, as in `S[2*N]: brackets \"()\"`"));
    }
    set_alphabet(field, letters);
    field.form = Form::Brackets;
    Ok(())
}

fn set_parents(field: &mut Field, parents: Parents, span: Span) -> Resolved<()> {
    require_exact_array(field, span, "`parents`", "P[N-1]: parents")?;
    if field.dims[1..].iter().any(|dim| dim.hi != Expr::Int(1)) {
        return Err(span.error("`parents` needs one line, or one value a line, as in `P[N-1][1]: parents`"));
    }
    let last = field.dims[0].hi.clone().plus(i128::from(parents.first) + parents.left_out() as i128 - 1);
    field.range = Range::new(Expr::Int(parents.mark().unwrap_or(parents.first).into()), last);
    field.form = Form::Parents(parents);
    Ok(())
}
