//! A copy of a source and its siblings, for tools that cannot take them as they were saved, or were never saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use memchr::memmem;

use super::encoding::decode;
use super::source::SourceFile;
use super::{Language, java};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::files;

/// The name of the copy of a source whose own name a compiler cannot be given.
pub(crate) const RENAMED: &str = "gavel-source";

/// Paths start from [`Stage::folder`].
pub(super) struct Stage {
    source: PathBuf,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Stage {
    /// `None` if the files can be used where they are.
    pub(super) fn of(source: &SourceFile, language: &Language) -> Option<Self> {
        if language.named_after_class {
            return Some(Self::by_class(source, language));
        }
        // A compiler finds the headers above from the folder of the original. An interpreter has only the copy.
        let root = files::common_folder(source.files().map(|(path, _)| path)).filter(|_| language.runs_its_source());
        let root = root.unwrap_or(source.folder());
        let inside = || source.files().filter_map(|(path, bytes)| Some((path.strip_prefix(root).ok()?, bytes)));
        let own = source.path.strip_prefix(root).ok()?;
        // MinGW gets its arguments in a code page, which may lack the name's characters.
        let is_renamed = cfg!(windows) && language.links_sources && !own.as_os_str().is_ascii();
        let is_as_saved = !source.is_in_memory && !source.needs_copy && !is_renamed;
        if is_as_saved && !inside().any(|(_, bytes)| needs_recoding(bytes, language)) {
            return None;
        }
        let readable =
            |bytes: &[u8]| if needs_recoding(bytes, language) { decode(bytes).into() } else { bytes.to_vec() };
        let copy = if is_renamed { Path::new(RENAMED).with_extension(files::extension(own)) } else { own.to_owned() };
        let place = |path: &Path| if path == own { copy.clone() } else { path.to_owned() };
        let files = inside().map(|(path, bytes)| (place(path), readable(bytes))).collect();
        Some(Self { source: copy, files })
    }

    /// Puts each file in the folder of its package, and names the source after its public class.
    fn by_class(source: &SourceFile, language: &Language) -> Self {
        let mut files = BTreeMap::new();
        for (path, bytes) in &source.siblings {
            let text = decode(bytes);
            let place = java::names(&text).package.join(path.file_name().unwrap_or_default());
            // Of two files for one place, that beside the source wins.
            if files::folder_of(path) == source.folder() || !files.contains_key(&place) {
                files.insert(place, text.into());
            }
        }
        let text = source.text();
        let java::Names { package, file, .. } = java::names(&text);
        let place = package.join(file).with_extension(language.extensions.first().map_or("", String::as_str));
        files.insert(place.clone(), text.into());
        Self { source: place, files }
    }

    /// Where the copy lies in the build folder `out`.
    pub(super) fn folder(out: &Path) -> PathBuf {
        out.join("source")
    }

    pub(super) fn source(&self, out: &Path) -> PathBuf {
        Self::folder(out).join(&self.source)
    }

    pub(super) fn write(self, out: &Path) -> Result<()> {
        let folder = Self::folder(out);
        self.files.into_iter().try_for_each(|(path, bytes)| files::write(&folder.join(path), &Blob::from(bytes)))
    }
}

pub(super) fn needs_recoding(bytes: &[u8], language: &Language) -> bool {
    let declares_encoding = bytes.split(|&byte| byte == b'\n').take(2).any(|line| {
        let has = |word: &str| memmem::find(&line.to_ascii_lowercase(), word.as_bytes()).is_some();
        line.starts_with(b"#") && (has("coding:") || has("coding=")) && !has("utf")
    });
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding != UTF_8,
        None => language.utf8_only && !declares_encoding && str::from_utf8(bytes).is_err(),
    }
}
