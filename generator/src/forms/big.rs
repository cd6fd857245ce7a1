//! Integers of any length, as decimal text with no leading zeros.

use std::cmp::Ordering;

use crate::rng::Rng;

/// A big integer's characters are held as their places in this.
pub(crate) const ALPHABET: &[u8; 11] = b"0123456789-";

/// Both ends, each included.
#[derive(Clone, Debug)]
pub(crate) struct BigRange {
    pub(crate) lo: Vec<u8>,
    pub(crate) hi: Vec<u8>,
}

pub(crate) fn compare(a: &[u8], b: &[u8]) -> Ordering {
    match (a.strip_prefix(b"-"), b.strip_prefix(b"-")) {
        (Some(a), Some(b)) => compare(b, a),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => (a.len(), a).cmp(&(b.len(), b)),
    }
}

pub(crate) fn spelled(held: &[i64]) -> Vec<u8> {
    held.iter().map(|&at| ALPHABET[at as usize]).collect()
}

/// The number that `text` makes without stray signs and leading zeros.
pub(crate) fn tidied(text: &[u8]) -> Vec<u8> {
    let digits: Vec<u8> = text.iter().copied().filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0').collect();
    match text.first() {
        _ if digits.is_empty() => vec![b'0'],
        Some(b'-') => [b"-", &digits[..]].concat(),
        _ => digits,
    }
}

/// `digits * factor + addend`, where all but the addend are positive, and so is the result.
pub(crate) fn times_plus(digits: &[u8], factor: i64, addend: i64) -> Vec<u8> {
    let (mut carry, mut rest, mut result) = (i128::from(addend), digits.iter().rev(), Vec::new());
    while let Some(digit) = rest.next().or((carry > 0).then_some(&b'0')) {
        carry += i128::from(digit - b'0') * i128::from(factor);
        // Dividing 128 bits is slow, and nearly every carry fits in 64.
        let tens = i64::try_from(carry).map_or_else(|_| carry.div_euclid(10), |carry| carry.div_euclid(10).into());
        result.push(b'0' + (carry - 10 * tens) as u8);
        carry = tens;
    }
    result.reverse();
    tidied(&result)
}

impl BigRange {
    pub(crate) fn contains(&self, number: &[u8]) -> bool {
        compare(&self.lo, number).is_le() && compare(number, &self.hi).is_le()
    }

    /// The fewest and the most characters that a number in it has.
    pub(crate) fn lengths(&self) -> [usize; 2] {
        [self.nearest(b"0").len(), self.lo.len().max(self.hi.len())]
    }

    /// A number of about as many characters as there are `digits`, or one fewer if it `may_shorten`.
    pub(crate) fn draw(&self, rng: &mut Rng, digits: &[i64], may_shorten: bool) -> Vec<i64> {
        let (mut number, is_long) = (spelled(digits), digits.len() > 1);
        let is_negative = is_long && self.lo[0] == b'-' && (self.hi[0] == b'-' || rng.percent(50));
        if is_negative {
            number[0] = b'-';
        }
        if let Some(first @ b'0') = number.get_mut(usize::from(is_negative)).filter(|_| is_long) {
            *first = b'1';
        }
        // Of the numbers that are as long as 10^k, only that one is not above it.
        if !self.contains(&number) && may_shorten && rng.percent(70) {
            number.pop();
        }
        self.nearest(&number)
    }

    /// The number in the range that is nearest to `text`, as it is held.
    pub(crate) fn nearest(&self, text: &[u8]) -> Vec<i64> {
        let number = tidied(text);
        let at_least = std::cmp::max_by(&number, &self.lo, |a, b| compare(a, b));
        let within = std::cmp::min_by(at_least, &self.hi, |a, b| compare(a, b));
        within.iter().map(|&letter| if letter == b'-' { 10 } else { i64::from(letter - b'0') }).collect()
    }
}
