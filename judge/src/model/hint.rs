//! What may have made a run fail, besides the program's logic.

use crate::base::units::ByteSize;

#[derive(Clone, Debug)]
pub enum Hint {
    /// The source at `line`, or else stderr, names a file, though the problem uses stdin and stdout.
    NamesFile {
        names: FileNames,
        line: Option<usize>,
    },
    /// It looks for a file in its working folder, which is empty.
    EmptyFolder,
    /// Its static data alone are this large, which is more than the memory limit.
    StaticData(ByteSize),
    /// The output file was left empty.
    OutputBelongsIn(String),
    ContainmentRefused,
    /// Its interpreter found no module of some name, which containment may have hidden.
    MissingModule,
    /// The source makes a call that containment refuses.
    ForbiddenCall {
        line: usize,
        call: &'static str,
    },
    RecursionLimit,
    MayNotFlush,
}

/// The files that a program reads and writes in place of stdin and stdout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileNames {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// Every answer is empty. It holds the files that the reference seems to use.
#[derive(Clone, Debug)]
pub struct EmptyAnswers(pub FileNames);
