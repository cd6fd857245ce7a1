//! Reals, which are held as whole numbers of their last decimal place.

use crate::syntax::Decimals;

/// Appends `held`, with as few decimals as are allowed.
pub(crate) fn write(text: &mut String, held: i64, Decimals { least, most }: Decimals) {
    let (mut digits, mut shown) = (held.unsigned_abs(), most);
    while shown > least && digits % 10 == 0 {
        (digits, shown) = (digits / 10, shown - 1);
    }
    let (unit, mut buffer) = (10_u64.pow(shown), itoa::Buffer::new());
    text.extend((held < 0).then_some('-'));
    text.push_str(buffer.format(digits / unit));
    if shown > 0 {
        // The leading 1 keeps the zeros after the point.
        text.push('.');
        text.push_str(&buffer.format(unit + digits % unit)[1..]);
    }
}

pub(crate) enum Misread {
    NoNumber,
    /// It has more decimals than can be held, and not only zeros.
    TooFine,
    TooLarge,
}

/// The held value of `text`, and whether it is written as a validator wants it.
pub(crate) fn read(text: &str, Decimals { least, most }: Decimals) -> Result<(i64, bool), Misread> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    if whole.len() + fraction.len() == 0 || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return Err(Misread::NoNumber);
    }
    if fraction.trim_end_matches('0').len() > most as usize {
        return Err(Misread::TooFine);
    }
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let mut digits = whole.bytes().chain(fraction.bytes().chain(std::iter::repeat(b'0')).take(most as usize));
    let held = digits.try_fold(0_i64, |held, digit| held.checked_mul(10)?.checked_add(sign * i64::from(digit - b'0')));
    let held = held.ok_or(Misread::TooLarge)?;
    let is_tidy = whole == "0" || whole.starts_with(|digit| digit != '0');
    let has_odd_sign = text.starts_with('+') || sign < 0 && held == 0;
    Ok((held, is_tidy && !has_odd_sign && !text.ends_with('.') && (least..=most).contains(&(fraction.len() as u32))))
}
