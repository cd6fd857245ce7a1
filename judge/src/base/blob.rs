//! An input, answer or output: bytes that stay in a file when there are many of them.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Arc;

use super::error::{Result, ResultExt};

pub(crate) type Digest = blake3::Hash;

/// Larger contents are read piece by piece, so that the judge's memory stays flat.
const IN_MEMORY: u64 = 256 * 1024;
const PIECE: usize = 128 * 1024;

#[derive(Clone, Debug)]
pub enum Blob {
    Memory(Arc<[u8]>),
    File { file: Arc<File>, len: u64 },
}

impl Blob {
    /// The contents of `file`, which must not change from now on.
    pub fn of_file(file: File) -> io::Result<Self> {
        let len = file.metadata()?.len();
        let blob = Self::File { file: Arc::new(file), len };
        if len > IN_MEMORY { Ok(blob) } else { Ok(blob.slice(0, len as usize)?.into()) }
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File { len, .. } => *len,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether it is empty, or a little white space.
    pub(crate) fn is_blank(&self) -> bool {
        self.len() <= 16 && self.to_vec().is_ok_and(|bytes| bytes.trim_ascii().is_empty())
    }

    pub(crate) fn reader_at(&self, offset: u64) -> Reader<'_> {
        Reader { blob: self, offset }
    }

    /// At most `most` bytes, starting at `offset`.
    pub fn slice(&self, offset: u64, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.len().saturating_sub(offset).min(most as u64) as usize];
        self.reader_at(offset).read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        self.slice(0, usize::MAX)
    }

    /// Shows the contents to `visit` in order, a bounded piece at a time.
    pub(crate) fn for_each_piece(&self, mut visit: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        if let Self::Memory(bytes) = self {
            return visit(bytes);
        }
        let (mut reader, mut piece) = (self.reader_at(0), vec![0; PIECE]);
        loop {
            match reader.read(&mut piece)? {
                0 => return Ok(()),
                filled => visit(&piece[..filled])?,
            }
        }
    }

    pub fn write_to(&self, mut sink: impl Write) -> io::Result<()> {
        self.for_each_piece(|piece| sink.write_all(piece))
    }

    pub fn digest(&self) -> Result<Digest> {
        let mut hasher = blake3::Hasher::new();
        self.write_to(&mut hasher).context("read an input")?;
        Ok(hasher.finalize())
    }

    /// A number that is the same for the same bytes.
    pub(crate) fn short_digest(&self) -> u64 {
        self.digest().map_or(0, |digest| shortened(&digest))
    }

    /// A number that is the same for the same words, however they are spaced.
    pub(crate) fn digest_of_words(&self) -> u64 {
        let (mut hasher, mut kept, mut is_after_space) = (blake3::Hasher::new(), Vec::new(), true);
        _ = self.for_each_piece(|piece| {
            kept.clear();
            for &byte in piece {
                let was_after_space = std::mem::replace(&mut is_after_space, byte.is_ascii_whitespace());
                kept.extend((was_after_space && !is_after_space).then_some(b' '));
                kept.extend((!is_after_space).then_some(byte));
            }
            hasher.write_all(&kept)
        });
        shortened(&hasher.finalize())
    }

    /// Whether both hold the same bytes, and can be read.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.len() == other.len() && self.digest().is_ok_and(|own| other.digest().is_ok_and(|other| own == other))
    }
}

fn shortened(digest: &Digest) -> u64 {
    u64::from_le_bytes(digest.as_bytes().first_chunk().copied().unwrap_or_default())
}

impl Default for Blob {
    fn default() -> Self {
        Self::Memory(Arc::default())
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(bytes.into())
    }
}

impl From<&str> for Blob {
    fn from(text: &str) -> Self {
        Self::Memory(text.as_bytes().into())
    }
}

/// Reads a blob without moving the position of its file, which threads may share.
pub(crate) struct Reader<'a> {
    blob: &'a Blob,
    offset: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.blob {
            Blob::Memory(bytes) => bytes.get(self.offset as usize..).unwrap_or_default().read(buffer)?,
            Blob::File { file, .. } => crate::platform::read_at(file, buffer, self.offset)?,
        };
        self.offset += count as u64;
        Ok(count)
    }
}
