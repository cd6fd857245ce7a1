//! Reading a source that was not saved as UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// By its byte order mark if it has one, else as UTF-8, else as [`guess`] says.
pub(crate) fn decode(bytes: &[u8]) -> String {
    guess(bytes).unwrap_or(UTF_8).decode(bytes).0.into_owned()
}

/// `text` in the encoding of `saved`, with its byte order mark. `None` if that cannot hold it.
pub(crate) fn encode_like(text: &str, saved: &[u8]) -> Option<Vec<u8>> {
    let unmarked = || (guess(saved).unwrap_or(UTF_8), 0);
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

/// The legacy encoding of a file that is not Unicode.
pub(crate) fn guess(bytes: &[u8]) -> Option<&'static Encoding> {
    (Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_err()).then(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    })
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_comment_in_each_language_is_read_back() {
        for (encoding, text) in [
            (EUC_KR, "# 두 수의 합을 출력한다"),
            (GBK, "# 输出两个数的和"),
            (GBK, "# 计算 答案"),
            (SHIFT_JIS, "# 二つの数の和を出力する"),
            (WINDOWS_1251, "# выводим сумму двух чисел"),
            (WINDOWS_1252, "# größte Summe, déjà triée"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }
}
