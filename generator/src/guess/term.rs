//! Arithmetic over names: those of a statement at first, and later the fields that they stand for.

use crate::syntax::Op;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term<V> {
    Int(i128),
    /// Its digits, and how many of them follow the point.
    Real(i128, u32),
    Text(String),
    Leaf(V),
    Binary(Op, Box<Term<V>>, Box<Term<V>>),
    Call(Function, Vec<Term<V>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Abs,
    Count,
    Gcd,
    Length,
    Max,
    Min,
    Sum,
    Word,
    Tuple,
    Set,
}

/// The least and the greatest value of something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Range {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Range {
    pub(super) const ANY: Range = Range { low: f64::NEG_INFINITY, high: f64::INFINITY };

    fn point(value: f64) -> Range {
        Range { low: value, high: value }
    }

    /// Right for an operation that is monotonic in each operand.
    fn combine(self, other: Range, apply: fn(f64, f64) -> f64) -> Range {
        let corners = [self.low, self.high].map(|a| [other.low, other.high].map(|b| apply(a, b))).concat();
        if corners.iter().any(|corner| corner.is_nan()) {
            return Range::ANY;
        }
        Range {
            low: corners.iter().copied().fold(f64::INFINITY, f64::min),
            high: corners.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        }
    }
}

impl<V> Term<V> {
    /// `left op right`, worked out if both are numbers.
    pub(super) fn binary(op: Op, left: Term<V>, right: Term<V>) -> Term<V> {
        let folded = match (op, &left, &right) {
            _ if op.is_comparison() => None,
            (Op::Pow, Term::Int(10), &Term::Int(power @ -18..0)) => Some(Term::Real(1, power.unsigned_abs() as u32)),
            (_, &Term::Int(a), &Term::Int(b)) => op.apply(a, b).ok().map(Term::Int),
            (Op::Mul, &Term::Real(digits, decimals), &Term::Int(factor))
            | (Op::Mul, &Term::Int(factor), &Term::Real(digits, decimals)) => {
                digits.checked_mul(factor).map(|digits| Term::real(digits, decimals))
            }
            _ => None,
        };
        folded.unwrap_or_else(|| Term::Binary(op, Box::new(left), Box::new(right)))
    }

    /// An integer if its decimals are all zero.
    pub(super) fn real(digits: i128, decimals: u32) -> Term<V> {
        match (digits % 10, decimals) {
            (_, 0) => Term::Int(digits),
            (0, _) => Term::real(digits / 10, decimals - 1),
            _ => Term::Real(digits, decimals),
        }
    }

    /// Reads `-12` or `0.25`.
    pub(super) fn number(text: &str) -> Option<Term<V>> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_number = is_digits(whole.strip_prefix('-').unwrap_or(whole)) && is_digits(fraction);
        let decimals = u32::try_from(fraction.len()).ok().filter(|&decimals| is_number && decimals <= 18)?;
        Some(Term::real([whole, fraction].concat().parse().ok()?, decimals))
    }

    pub(super) fn negated(self) -> Term<V> {
        Term::binary(Op::Mul, Term::Int(-1), self)
    }

    /// The term without the integer that is added to it, and that integer.
    pub(super) fn split_offset(&self) -> (Option<&Term<V>>, i128) {
        match self {
            &Term::Int(value) => (None, value),
            Term::Binary(op @ (Op::Add | Op::Sub), left, right) => {
                let Term::Int(offset) = **right else { return (Some(self), 0) };
                let (rest, inner) = left.split_offset();
                (rest, if *op == Op::Add { inner.saturating_add(offset) } else { inner.saturating_sub(offset) })
            }
            _ => (Some(self), 0),
        }
    }

    pub(super) fn leaves(&self) -> Vec<&V> {
        match self {
            Term::Leaf(leaf) => vec![leaf],
            Term::Binary(_, left, right) => [left.leaves(), right.leaves()].concat(),
            Term::Call(_, arguments) => arguments.iter().flat_map(Term::leaves).collect(),
            Term::Int(_) | Term::Real(..) | Term::Text(_) => Vec::new(),
        }
    }

    pub(super) fn leaf(&self) -> Option<&V> {
        match self {
            Term::Leaf(leaf) => Some(leaf),
            _ => None,
        }
    }

    pub(super) fn is_constant(&self) -> bool {
        self.leaves().is_empty()
    }

    pub(super) fn calls(&self, wanted: Function) -> bool {
        match self {
            Term::Binary(_, left, right) => left.calls(wanted) || right.calls(wanted),
            Term::Call(function, arguments) => *function == wanted || arguments.iter().any(|term| term.calls(wanted)),
            _ => false,
        }
    }

    /// The term with each leaf replaced, if each has a replacement.
    pub(super) fn replace<W>(&self, by: &mut dyn FnMut(&V) -> Option<Term<W>>) -> Option<Term<W>> {
        Some(match self {
            &Term::Int(value) => Term::Int(value),
            &Term::Real(digits, decimals) => Term::Real(digits, decimals),
            Term::Text(text) => Term::Text(text.clone()),
            Term::Leaf(leaf) => by(leaf)?,
            Term::Binary(op, left, right) => Term::binary(*op, left.replace(by)?, right.replace(by)?),
            Term::Call(function, arguments) => {
                Term::Call(*function, arguments.iter().map(|term| term.replace(by)).collect::<Option<_>>()?)
            }
        })
    }

    /// Its value, if that is an integer.
    pub(super) fn value(&self, of: &dyn Fn(&V) -> Option<i128>) -> Option<i128> {
        match self {
            &Term::Int(value) => Some(value),
            Term::Leaf(leaf) => of(leaf),
            Term::Binary(op, left, right) => op.apply(left.value(of)?, right.value(of)?).ok(),
            _ => None,
        }
    }

    /// Roughly the values that it can have.
    pub(super) fn range(&self, of: &dyn Fn(&V) -> Range) -> Range {
        let fold = |terms: &[Term<V>], apply| {
            terms.iter().map(|term| term.range(of)).reduce(|a, b| a.combine(b, apply)).unwrap_or(Range::ANY)
        };
        match self {
            &Term::Int(value) => Range::point(value as f64),
            &Term::Real(digits, decimals) => Range::point(digits as f64 / 10_f64.powf(decimals.into())),
            Term::Leaf(leaf) => of(leaf),
            Term::Binary(op, left, right) => {
                let apply: fn(f64, f64) -> f64 = match op {
                    Op::Add => |a, b| a + b,
                    Op::Sub => |a, b| a - b,
                    Op::Mul => |a, b| a * b,
                    Op::Div => |a, b| a / b,
                    Op::Pow => f64::powf,
                    _ => return Range::ANY,
                };
                left.range(of).combine(right.range(of), apply)
            }
            Term::Call(Function::Min, terms) if terms.len() > 1 => fold(terms, f64::min),
            Term::Call(Function::Max, terms) if terms.len() > 1 => fold(terms, f64::max),
            Term::Call(..) | Term::Text(_) => Range::ANY,
        }
    }

    /// Roughly its value, if it has no leaves.
    pub(super) fn constant(&self) -> Option<f64> {
        let range = self.range(&|_| Range::ANY);
        (range.low == range.high).then_some(range.low)
    }

    /// As the description language has it.
    pub(super) fn show(&self, name: &dyn Fn(&V) -> String) -> String {
        self.show_within(0, name)
    }

    fn show_within(&self, outer: u8, name: &dyn Fn(&V) -> String) -> String {
        let (text, strength) = match self {
            &Term::Int(value) => {
                let text = show_integer(value);
                let is_sum = text.contains('^') && text.ends_with("-1");
                let strength = if is_sum || value < 0 { 4 } else { 7 - u8::from(text.contains('^')) };
                (text, strength)
            }
            &Term::Real(digits, decimals) => (show_real(digits, decimals), if digits < 0 { 4 } else { 7 }),
            Term::Text(text) => (quote(text), 7),
            Term::Leaf(leaf) => (name(leaf), 7),
            Term::Binary(Op::Mul, left, right) if matches!(**left, Term::Int(-1)) => {
                (format!("-{}", right.show_within(6, name)), 4)
            }
            Term::Binary(op, left, right) => {
                let strength = match op {
                    Op::Or => 1,
                    Op::And => 2,
                    Op::Add | Op::Sub => 4,
                    Op::Mul | Op::Div | Op::Rem => 5,
                    Op::Pow => 6,
                    _ => 3,
                };
                let space = if strength <= 3 || *op == Op::Rem { " " } else { "" };
                let [left, right] = [left.show_within(strength, name), right.show_within(strength + 1, name)];
                (format!("{left}{space}{}{space}{right}", op.sign()), strength)
            }
            Term::Call(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|term| term.show(name)).collect();
                (format!("{}({})", format!("{function:?}").to_lowercase(), arguments.join(", ")), 7)
            }
        };
        if strength < outer { format!("({text})") } else { text }
    }
}

impl<V: Clone> Term<V> {
    /// The term plus an integer, which joins the one that it already has.
    pub(super) fn plus(&self, more: i128) -> Term<V> {
        let (rest, offset) = self.split_offset();
        match (rest.cloned(), offset.saturating_add(more)) {
            (None, sum) => Term::Int(sum),
            (Some(rest), 0) => rest,
            (Some(rest), sum @ 1..) => Term::binary(Op::Add, rest, Term::Int(sum)),
            (Some(rest), sum) => Term::binary(Op::Sub, rest, Term::Int(sum.saturating_neg())),
        }
    }
}

/// As a person writes it: `5000`, `2e5`, `2.5e5`, `2^30-1`.
fn show_integer(value: i128) -> String {
    let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
    let digits = size.to_string();
    let power = digits.len() - 1;
    match digits.trim_end_matches('0') {
        _ if size < 10_000 => value.to_string(),
        "1" if power > 18 => format!("{sign}10^{power}"),
        head if head.len() == 1 => format!("{sign}{head}e{power}"),
        head if head.len() == 2 && power > 4 => format!("{sign}{}.{}e{power}", &head[..1], &head[1..]),
        _ if value > 1 << 19 && size.is_power_of_two() => format!("2^{}", size.ilog2()),
        _ if value > 1 << 19 && (size + 1).is_power_of_two() => format!("2^{}-1", size.ilog2() + 1),
        _ => value.to_string(),
    }
}

fn show_real(digits: i128, decimals: u32) -> String {
    let decimals = decimals as usize;
    let padded = format!("{:01$}", digits.unsigned_abs(), decimals + 1);
    let (whole, fraction) = padded.split_at(padded.len() - decimals);
    format!("{}{whole}.{fraction}", if digits < 0 { "-" } else { "" })
}

/// A text in the quotes of the description language.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
