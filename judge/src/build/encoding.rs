//! Reading a source that was not saved as UTF-8.

use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// By its byte order mark if it has one, else as UTF-8, else as [`guess`] says.
pub(crate) fn decode(bytes: &[u8]) -> String {
    guess(bytes).map_or(UTF_8, |(encoding, _)| encoding).decode(bytes).0.into_owned()
}

/// `text` in the encoding of `saved`, with its byte order mark. `None` if that cannot hold it.
pub(crate) fn encode_like(text: &str, saved: &[u8]) -> Option<Vec<u8>> {
    let unmarked = || (guess(saved).map_or(UTF_8, |(encoding, _)| encoding), 0);
    let (encoding, mark) = Encoding::for_bom(saved).unwrap_or_else(unmarked);
    let body = if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        let (bytes, _, has_losses) = encoding.encode(text);
        (!has_losses).then(|| bytes.into_owned())?
    };
    Some([&saved[..mark], &body[..]].concat())
}

/// The legacy encoding and its usual name, for a file that is not Unicode.
///
/// Most Korean, Chinese and Japanese text is valid in all three encodings, but only in the right one
/// is it made of that language's everyday characters.
pub(crate) fn guess(bytes: &[u8]) -> Option<(&'static Encoding, &'static str)> {
    if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
        return None;
    }
    // The first bytes of punctuation, and of everyday Hangul, hanzi, kana and kanji.
    let candidates = [
        (EUC_KR, "CP949", [0xa1..=0xa4, 0xb0..=0xc8]),
        (GBK, "GBK", [0xa1..=0xa3, 0xb0..=0xd7]),
        (SHIFT_JIS, "Shift-JIS", [0x81..=0x83, 0x88..=0x98]),
    ];
    let scored = candidates.into_iter().filter_map(|(encoding, name, everyday)| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        let is_everyday = |c: &char| match encoding.encode(c.encode_utf8(&mut [0; 4])).0[..] {
            [first, second] => {
                everyday.iter().any(|range| range.contains(&first)) && (encoding == SHIFT_JIS || second > 0xa0)
            }
            _ => false,
        };
        let others: Vec<char> = text.chars().filter(|c| !c.is_ascii()).collect();
        Some((others.iter().filter(|c| is_everyday(c)).count() * 100 / others.len().max(1), encoding, name))
    });
    let best = scored.filter(|(percent, ..)| *percent >= 50).rev().max_by_key(|(percent, ..)| *percent);
    Some(best.map_or((WINDOWS_1252, "Windows-1252"), |(_, encoding, name)| (encoding, name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_in_each_language_is_read_back() {
        for (encoding, name, text) in [
            (EUC_KR, "CP949", "# 두 수의 합을 출력한다"),
            (GBK, "GBK", "# 输出两个数的和"),
            (SHIFT_JIS, "Shift-JIS", "# 二つの数の和を出力する"),
            (WINDOWS_1252, "Windows-1252", "# größte Summe, déjà triée"),
        ] {
            let saved = encoding.encode(text).0;
            assert_eq!((decode(&saved).as_str(), guess(&saved).unwrap().1), (text, name));
        }
    }
}
