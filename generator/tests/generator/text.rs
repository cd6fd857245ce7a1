//! Files as people save them.

use std::borrow::Cow;

use gavel_generator::text::decode;

pub(crate) fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_text() {
    for saved in ["1 2\n포탑 3\n", "1 2\r\n포탑 3\r\n", "1 2\r포탑 3", "1\u{a0}2\n포탑\u{202f}3"] {
        let marked = format!("\u{feff}{saved}");
        for bytes in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into(), saved.into()] {
            assert_eq!(decode(&bytes).unwrap(), "1 2\n포탑 3\n", "{bytes:?}");
        }
    }
}

#[test]
fn clean_text_is_borrowed_and_its_spacing_kept() {
    for text in ["", "\n", "1\t2 \n\n", "é 포탑\n"] {
        assert!(matches!(decode(text.as_bytes()), Ok(Cow::Borrowed(same)) if same == text));
    }
    assert_eq!(decode(b"\xef\xbb\xbf").unwrap(), "");
}

#[test]
fn other_bytes_are_refused_with_their_line() {
    let cut_short = &utf16("\u{feff}1\r\n2\r\n3", u16::to_le_bytes)[..15];
    for (bytes, start) in [
        (&b"1\r\n\xc6\xf7\xc5\xbe\n"[..], "line 2: these bytes are not UTF-8"),
        (b"1\0\n\0", "line 1: a zero byte is not text, or this is UTF-16 with no byte order mark"),
        (b"1\r2\r3 4 5\0\n", "line 3: a zero byte"),
        (b"\xff\xfe\0\x001\0\0\0", "line 1: a zero byte"),
        (cut_short, "line 3: these bytes are not UTF-8 or UTF-16"),
    ] {
        let message = decode(bytes).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}
