//! Knowing which cases `generate` has written. It changes and removes no others.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gavel_generator::{Edition, Options};

use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::files;
use crate::base::units::ByteSize;
use crate::check::ProblemTools;
use crate::model::{BatchInputs, Case, Problem};
use crate::search::{InputMaker, InputSource};
use crate::store::read_raw;

const FILE: &str = ".generated";
const HEADING: &str =
    "# The inputs that `judge generate` wrote, each after its digest. Keep this file with the cases.\n";

/// The digest of each generated input, by its case's name.
#[derive(Clone, PartialEq)]
pub(super) struct Record {
    path: PathBuf,
    digests: BTreeMap<String, String>,
}

pub(super) fn digest(input: &Blob) -> Result<String> {
    Ok(input.digest()?.to_hex()[..16].to_owned())
}

/// Whether a case's input has this digest. A checkout that turned LF into CRLF has changed no case.
pub(super) fn has_input(problem: &Problem, case: &Case, wanted: &str) -> bool {
    let is_it = |input: Result<Blob>| input.and_then(|input| digest(&input)).is_ok_and(|own| own == wanted);
    is_it(read_raw(&case.input))
        || is_it(problem.read_file(&case.input))
        || is_it(problem.load_input(&case.input).map(|loaded| loaded.input))
}

/// What a name of the form `GROUP/[STYLE-]SEED-INDEX` says: the options, the seed and the index.
pub(super) fn parse_name(case: &Case) -> Option<(Options, u64, u64)> {
    let own = case.name.split_once('/').filter(|_| files::extension(&case.input) == "in")?.1;
    let (label, index) = own.rsplit_once('-').filter(|(_, index)| index.len() >= 3)?;
    let (style, seed) = label.rsplit_once('-').map_or((None, label), |(style, seed)| (Some(style), seed));
    let mut options = Options::default();
    options.style = style.map(str::parse).transpose().ok()?;
    Some((options, seed.parse().ok()?, index.parse().ok()?))
}

impl Record {
    /// A record that is missing or damaged proves less, and does no harm.
    pub(super) fn read(root: &Path) -> Self {
        let path = root.join(FILE);
        let text = files::read_text(&path, ByteSize::mib(1024)).unwrap_or_default();
        let lines = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
        Self { digests: lines.map(|(digest, name)| (name.to_owned(), digest.to_owned())).collect(), path }
    }

    pub(super) fn with(&self, digests: BTreeMap<String, String>) -> Self {
        Self { path: self.path.clone(), digests }
    }

    pub(super) fn write(&self) -> Result<()> {
        if self.digests.is_empty() {
            return files::remove(&self.path);
        }
        let lines = self.digests.iter().map(|(name, digest)| format!("{digest} {name}\n"));
        files::write(&self.path, &lines.fold(HEADING.to_owned(), |text, line| text + &line).as_str().into())
    }

    /// Whether the case's input is still as it was recorded.
    pub(super) fn has(&self, problem: &Problem, case: &Case) -> bool {
        self.digests.get(&case.name).is_some_and(|digest| has_input(problem, case, digest))
    }

    /// Whether the record, or else generating it again, shows that the judge wrote this input.
    pub(super) fn proves(&self, tools: &ProblemTools<'_>, case: &Case) -> bool {
        let Some((options, seed, index)) = parse_name(case) else { return self.has(tools.problem, case) };
        let is_made_with = |edition: Edition, set: &[String]| {
            let mut options = options.clone();
            options.edition = edition;
            let source = InputSource::of(tools, &options, set).ok()??;
            let again = InputMaker::new(&source, tools).make(seed, index).ok()??;
            Some(has_input(tools.problem, case, &digest(&again.input).ok()?))
        };
        let seeded = tools.problem.batches.iter().filter_map(|batch| match &batch.inputs {
            BatchInputs::Seeded { options, set, .. } => Some((options.edition, &set[..])),
            BatchInputs::Calls { .. } => None,
        });
        let mut sets = seeded.chain([(Edition::default(), &[][..])]);
        self.has(tools.problem, case) || sets.any(|(edition, set)| is_made_with(edition, set) == Some(true))
    }
}
