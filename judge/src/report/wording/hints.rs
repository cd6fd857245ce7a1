//! Hints on a program, and why a file is no submission.

use std::fmt::{self, Display, Formatter};

use crate::base::files::shown;
use crate::base::text::{one_line, shell_word};
use crate::build::NotSubmission;
use crate::model::{EmptyAnswers, FileNames, Hint};

const CONTAINMENT_RULE: &str = "a submission cannot use other files, the network or other processes";

impl Display for Hint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NamesFile { names, line } => write!(
                f,
                "{} names {}, but this problem uses stdin and stdout; for one that uses files, pass {names}",
                line.map_or("it".to_owned(), |line| format!("line {line}")),
                names.input.as_ref().or(names.output.as_ref()).map_or("a file", String::as_str)
            ),
            Self::EmptyFolder => f.write_str(
                "it runs in an empty folder. To let it read your files, give it as a command, such as \
                 'cmd:python3 mine.py' or 'cmd:./a.out', and pass --no-sandbox",
            ),
            Self::StaticData(size) => {
                write!(f, "its static arrays take {size}, more than the memory limit, and may be too large to load")
            }
            Self::OutputBelongsIn(name) => write!(f, "the answer belongs in {name}"),
            Self::ContainmentRefused => {
                write!(f, "containment refused something: {CONTAINMENT_RULE}. If you trust it, pass --no-sandbox")
            }
            Self::MissingModule => f.write_str(
                "a submission cannot import another's program, or files that it does not name. If the module is in a \
                 library of yours, add that folder to its language's `include` in judge.toml",
            ),
            Self::ForbiddenCall { line, call } => write!(
                f,
                "line {line} uses {call}, and {CONTAINMENT_RULE}. If that is why it failed, pass --no-sandbox"
            ),
            Self::RecursionLimit => f.write_str(
                "Python limits the depth of recursion by itself; raise that limit with sys.setrecursionlimit",
            ),
            Self::MayNotFlush => f.write_str("does it flush its output after each line?"),
        }
    }
}

impl Display for EmptyAnswers {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("every answer is empty, so any program that prints nothing passes. ")?;
        match &self.0 {
            FileNames { input: None, output: None } => {
                f.write_str("For a problem that uses files, pass --input-file NAME --output-file NAME")
            }
            names => write!(f, "The reference uses files: pass {names}"),
        }
    }
}

/// The flags that make a problem use them.
impl Display for FileNames {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let flags = [("--input-file", &self.input), ("--output-file", &self.output)];
        let given = flags.iter().filter_map(|(flag, name)| Some(format!("{flag} {}", shell_word(name.as_ref()?))));
        f.write_str(&given.collect::<Vec<_>>().join(" "))
    }
}

/// What follows its path.
impl Display for NotSubmission {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSources => f.write_str("holds no source file in a language that the judge knows"),
            Self::UnknownLanguage => f.write_str("is in no language that the judge knows"),
            Self::Library => f.write_str("is a library, which every submission may read"),
            Self::PartOf(program) => write!(f, "is taken for a part of {}", one_line(&shown(program))),
        }
    }
}
