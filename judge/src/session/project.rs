//! Adding a problem to a judge.toml and its files to a new folder: both or neither.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;
use crate::build::encoding::encode_like;
use crate::problem::formats::{Catalog, Selection};

const LARGEST_CONFIG: ByteSize = ByteSize::mib(16);
const HEADER: &str = "# The problems that `judge` knows in this folder and below.\nversion = 1\n";

/// The judge.toml in reach, which is sound, or the place for a first one.
pub(crate) struct Project {
    /// In a folder with no links in its path.
    config: PathBuf,
    bytes: Vec<u8>,
    text: String,
    pub templates: Vec<PathBuf>,
}

pub(crate) struct Addition<'a> {
    pub name: &'a str,
    pub folder: &'a Path,
    /// The lines of its table.
    pub keys: Vec<String>,
    /// Paths from the folder, and contents.
    pub files: Vec<(String, &'a str)>,
}

impl Project {
    pub(crate) fn open(selection: &Selection) -> Result<Self> {
        let catalog = Catalog::open(selection.clone(), None)?;
        let found = catalog.config_path();
        let bytes = found.map(|path| files::read(path, LARGEST_CONFIG)).transpose()?.unwrap_or_default();
        let path = found.unwrap_or(Path::new("judge.toml"));
        let text = gavel_generator::text::decode(&bytes).cannot("read", path)?.into_owned();
        let config = files::absolute(files::folder_of(path))?.join(path.file_name().unwrap_or_default());
        Ok(Self { config, bytes, text, templates: catalog.preferences().templates.clone() })
    }

    pub(crate) fn config(&self) -> &Path {
        &self.config
    }

    /// The folder from which judge.toml's paths lead.
    pub(crate) fn root(&self) -> &Path {
        files::folder_of(&self.config)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        let document = self.text.parse::<toml::Table>().unwrap_or_default();
        document.get("problems").is_some_and(|problems| problems.get(name).is_some())
    }

    pub(crate) fn add(&self, addition: &Addition<'_>) -> Result<()> {
        let (table, folder) = (self.table(addition)?, addition.folder);
        fs::create_dir_all(files::folder_of(folder)).cannot("create", files::folder_of(folder))?;
        match fs::create_dir(folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                refuse!("{} exists already; choose another name, or move it away", shown(folder))
            }
            made => made.cannot("create", folder)?,
        }
        let filled =
            addition.files.iter().try_for_each(|(path, text)| files::write(&folder.join(path), &(*text).into()));
        filled.and_then(|()| self.append(&table)).inspect_err(|_| {
            // It was made a moment ago, so nothing in it is the user's.
            let _ = fs::remove_dir_all(folder);
        })
    }

    /// The text that goes after the file's last byte.
    fn table(&self, Addition { name, keys, .. }: &Addition<'_>) -> Result<String> {
        let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let key = if is_bare { (*name).to_owned() } else { quoted(name) };
        let lead = match self.bytes.is_empty() {
            true => HEADER,
            false if self.text.ends_with('\n') => "",
            false => "\n",
        };
        let table = format!("{lead}\n[problems.{key}]\n{}\n", keys.join("\n"));
        if let Err(error) = format!("{}{table}", self.text).parse::<toml::Table>() {
            refuse!(
                "cannot add [problems.{key}] to {}: {}. Write each problem there as a [problems.NAME] table.",
                shown(&self.config),
                error.message().trim_end()
            );
        }
        Ok(table)
    }

    /// Appending keeps every byte, and also the file's links, owner and mode.
    fn append(&self, table: &str) -> Result<()> {
        let mut file = File::options().append(true).create(true).open(&self.config).cannot("write", &self.config)?;
        // Only another judge heeds the lock, and some file systems have none.
        let _ = file.lock();
        let length = file.metadata().cannot("write", &self.config)?.len();
        let table = if length == 0 { table } else { table.strip_prefix(HEADER).unwrap_or(table) };
        let written = file.write_all(&self.as_saved(table));
        written.inspect_err(|_| drop(file.set_len(length))).cannot("write", &self.config)
    }

    /// Text with the line ends and the encoding that the file has.
    fn as_saved(&self, text: &str) -> Vec<u8> {
        let text = if self.bytes.contains(&b'\r') { text.replace('\n', "\r\n") } else { text.to_owned() };
        let (mark, all) = (encode_like("", &self.bytes).unwrap_or_default(), encode_like(&text, &self.bytes));
        all.map_or(text.into_bytes(), |all| all[mark.len()..].to_vec())
    }
}

/// Any text as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
