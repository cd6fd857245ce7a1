//! Knowing which cases `generate` has written, and from what. It changes and removes no others.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gavel_generator::{Edition, Options};

use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::files;
use crate::base::units::ByteSize;
use crate::check::ProblemTools;
use crate::model::{BatchInputs, Case, Problem};
use crate::problem::store::read_raw;
use crate::search::{InputMaker, InputSource};

const FILE: &str = ".generated";
const HEADING: &str =
    "# The inputs that `judge generate` wrote, each after its digest. Keep this file with the cases.\n";
/// Begins a line that tells the [`Origin`] of the inputs below it.
const RECIPE: &str = "# recipe ";

/// The digest and the origin of each generated input, by its case's name.
#[derive(Clone, PartialEq)]
pub(super) struct Record {
    path: PathBuf,
    pub entries: BTreeMap<String, (String, Origin)>,
}

/// Neither part is known of an input that is recorded under no `# recipe` line.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Origin {
    /// A digest of the batch and its description.
    pub recipe: Option<String>,
    pub edition: Option<u32>,
}

impl Origin {
    /// Whether this release drew it, and so could draw it again.
    pub(super) fn is_current(&self) -> bool {
        self.edition == Some(Edition::NEWEST.number())
    }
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
        let (path, mut entries, mut origin) = (root.join(FILE), BTreeMap::new(), Origin::default());
        for line in files::read_text(&path, ByteSize::mib(1024)).unwrap_or_default().lines() {
            if let Some(mut words) = line.strip_prefix(RECIPE).map(str::split_whitespace) {
                let recipe = words.next().map(str::to_owned);
                origin = Origin { recipe, edition: words.nth(1).and_then(|number| number.parse().ok()) };
            } else if let Some((digest, name)) = line.split_once(' ').filter(|_| !line.starts_with('#')) {
                entries.insert(name.to_owned(), (digest.to_owned(), origin.clone()));
            }
        }
        Self { path, entries }
    }

    /// Writes a record of just these, unless it is that already.
    pub(super) fn replace(&self, entries: &BTreeMap<String, (String, Origin)>) -> Result<()> {
        let (mut text, mut above) = (HEADING.to_owned(), &Origin::default());
        for (name, (digest, origin)) in entries {
            if std::mem::replace(&mut above, origin) != origin {
                let edition = origin.edition.map(|edition| format!(" edition {edition}")).unwrap_or_default();
                text += &format!("{RECIPE}{}{edition}\n", origin.recipe.as_deref().unwrap_or_default());
            }
            text += &format!("{digest} {name}\n");
        }
        match entries {
            _ if *entries == self.entries => Ok(()),
            _ if entries.is_empty() => files::remove(&self.path),
            _ => files::write(&self.path, &text.as_str().into()),
        }
    }

    /// That of a case whose input is still as it was recorded.
    pub(super) fn origin(&self, problem: &Problem, case: &Case) -> Option<&Origin> {
        self.entries.get(&case.name).filter(|(digest, _)| has_input(problem, case, digest)).map(|(_, origin)| origin)
    }

    /// Whether nothing is lost with this input: the record, or else drawing it again, shows that this release wrote it.
    pub(super) fn can_redraw(&self, tools: &ProblemTools<'_>, case: &Case) -> bool {
        let is_made_with = |set: &[String]| {
            let (options, seed, index) = parse_name(case)?;
            let source = InputSource::of(tools, &options, set).ok()??;
            let again = InputMaker::new(&source, tools).make(seed, index).ok()??;
            Some(has_input(tools.problem, case, &digest(&again.input).ok()?))
        };
        let sets = tools.problem.batches.iter().filter_map(|batch| match &batch.inputs {
            BatchInputs::Seeded { set, .. } => Some(&set[..]),
            BatchInputs::Calls { .. } => None,
        });
        self.origin(tools.problem, case).is_some_and(Origin::is_current)
            || sets.chain([&[][..]]).any(|set| is_made_with(set) == Some(true))
    }
}
