//! Arguments and variables as a new process gets them: each as one string.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::base::files;
use crate::platform::{self, in_ascii};

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

/// The executable and its command line, each ending in NUL.
pub(super) fn of(argv: &[OsString]) -> io::Result<(Vec<u16>, Vec<u16>)> {
    let (first, args) = argv.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let first = platform::program_at(first.as_ref()).unwrap_or_else(|| first.into());
    let shell = platform::shell("")?;
    let (shell, switches) = (Path::new(&shell[0]), &shell[1..shell.len() - 1]);
    let (program, rest) = if ["bat", "cmd"].contains(&files::extension(&first).as_str()) {
        (shell, for_the_shell(switches, &literal(first.as_ref())?, args)?)
    } else if let Some([command, args @ ..]) = args.strip_prefix(switches).filter(|_| first == shell) {
        (shell, for_the_shell(switches, command, args)?)
    } else {
        (
            &*first,
            args.iter().flat_map(|word| [b' '.into()].into_iter().chain(quoted(&with_ascii_folder(word)))).collect(),
        )
    };
    let program = PathBuf::from_iter(program.components());
    let line = [quoted(program.as_ref()), rest, vec![0]].concat();
    Ok((platform::wide(program.as_ref()), line))
}

/// cmd.exe drops the outermost quotes, and reads the rest as if it were typed.
fn for_the_shell(switches: &[OsString], command: &OsStr, args: &[OsString]) -> io::Result<Vec<u16>> {
    let args = args.iter().map(|word| literal(word)).collect::<io::Result<Vec<_>>>()?;
    let typed = [vec![command.to_owned()], args].concat().join(" ".as_ref());
    let parts: [&OsStr; 5] = [" ".as_ref(), &switches.join(" ".as_ref()), " \"".as_ref(), &typed, "\"".as_ref()];
    Ok(parts.into_iter().flat_map(OsStr::encode_wide).collect())
}

/// A word in which cmd.exe finds no syntax. It has no way to spell some characters.
fn literal(word: &OsStr) -> io::Result<OsString> {
    let word = with_ascii_folder(word).display().to_string();
    if word.contains(['"', '%', '\n', '\r']) {
        return Err(io::Error::other(format!("cmd.exe cannot be given {word:?} as it is")));
    }
    // Its own commands, such as echo, would keep the quotes.
    let is_plain = !word.is_empty() && word.chars().all(|own| own.is_ascii_alphanumeric() || own == '-');
    Ok(if is_plain { word } else { format!("\"{word}\"") }.into())
}

/// By the rules of Microsoft's C runtime. The quotes also keep MinGW's from expanding wildcards.
fn quoted(word: &OsStr) -> Vec<u16> {
    let (mut units, mut backslashes) = (vec![QUOTE], 0);
    for unit in word.encode_wide() {
        units.extend(std::iter::repeat_n(BACKSLASH, if unit == QUOTE { backslashes + 1 } else { 0 }));
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
        units.push(unit);
    }
    units.extend(std::iter::repeat_n(BACKSLASH, backslashes).chain([QUOTE]));
    units
}

/// Spells the folder of an absolute path in the word in ASCII, as in `-IC:\Users\홍길동\lib`.
fn with_ascii_folder(word: &OsStr) -> OsString {
    let respelled = word.to_str().filter(|text| !text.is_ascii()).and_then(|text| {
        let drive = text.find(":\\").or(text.find(":/"))?.checked_sub(1)?;
        let (flag, path) = text.split_at_checked(drive)?;
        Some(format!("{flag}{}", in_ascii(path.as_ref()).display()))
    });
    respelled.map_or_else(|| word.to_owned(), Into::into)
}

/// Names are alike in either case, and have to be sorted. Of two alike, the later counts.
pub(super) fn environment(variables: &[(OsString, OsString)]) -> Vec<u16> {
    let sorted = BTreeMap::from_iter(variables.iter().map(|(name, value)| (name.to_ascii_uppercase(), (name, value))));
    let entries = sorted.into_values().flat_map(|(name, value)| {
        let parts =
            value.to_str().map(|text| Vec::from_iter(text.split(';').map(|part| with_ascii_folder(part.as_ref()))));
        let value = parts.map_or_else(|| value.clone(), |parts| parts.join(";".as_ref()));
        platform::wide(&[name.clone(), value].join("=".as_ref()))
    });
    entries.chain([0, 0]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(words: &[&str]) -> io::Result<String> {
        let (_, line) = of(&Vec::from_iter(words.iter().map(OsString::from)))?;
        Ok(String::from_utf16(&line).unwrap().trim_end_matches('\0').to_owned())
    }

    #[test]
    fn only_backslashes_before_a_quote_are_doubled() {
        assert_eq!(line(&["p", r"a\\b c", r#"a\"b"#, r"d\", ""]).unwrap(), r#""p" "a\\b c" "a\\\"b" "d\\" """#);
    }

    #[test]
    fn a_batch_file_gets_its_arguments_as_text_or_is_not_started() {
        assert!(line(&["b.bat", "a&b.kt"]).unwrap().ends_with(r#"/c ""b.bat" "a&b.kt"""#));
        assert!(line(&["b.bat", "%PATH%.kt"]).is_err());
    }
}
