//! What is being judged. Every format loads into one [`Problem`], and its differences end there.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use gavel_generator::{Options, Spec};
use serde::Deserialize;

use super::{
    Case, CaseOptions, ChosenSubtask, Comparison, Examples, Guessed, LimitTable, SeveralAnswers, Stated, Subtask,
    TestGroup, TexStatement, Unsure, ValidatorTest, VerifyRules,
};
use crate::build::ProgramSpec;
use crate::checktestdata::Script;
use crate::sandbox::FileIo;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    pub origin: Origin,
    pub owner: Owner,
    /// Holds its statement, its description, `found/` and `submissions/`.
    pub folder: Option<PathBuf>,
    /// Where its stored cases are: its folder, unless a flag says otherwise.
    pub cases: Option<PathBuf>,
    pub case_source: CaseSource,
    /// Set where they have yet to be generated.
    pub unmade: Option<UnmadeCases>,
    /// Why there are none, where that is no fault in the set-up.
    pub lack: Option<Unsure>,
    /// A program passes if it ends well.
    pub takes_any_output: bool,
    /// The folder from which its solutions include their library.
    pub root: Option<PathBuf>,
    /// More cases, which an editor or a saved page holds. Their files are copies.
    pub borrowed: Vec<Case>,
    /// The names of the cases that show an example exchange, and are no inputs.
    pub exchanges: Vec<String>,
    /// Set where that folder also has the cases of other problems.
    pub round: Option<Arc<RoundPart>>,
    /// The subfolders of `cases` whose cases are those of the programs in them.
    pub other_folders: Vec<PathBuf>,
    /// The group that holds all others, if submissions get a score.
    pub groups: Option<Arc<TestGroup>>,
    /// The bounds of those groups, where the problem states them apart from its cases.
    pub subtasks: Vec<Subtask>,
    pub chosen_subtask: Option<ChosenSubtask>,
    pub batches: Vec<Batch>,
    /// The file that `folder` was unpacked from.
    pub archive: Option<PathBuf>,
    pub tex_statement: Option<TexStatement>,
    /// Case files are bytes to pass on untouched, not text as people save it.
    pub raw: bool,
    /// What its format's loader left out, and why.
    pub warnings: Vec<String>,
    /// Why it cannot be judged: a part of it lies in its folder, and is not used.
    pub unused_part: Option<String>,
    /// Where it is said that it has a checker, in a convention that is not known.
    pub named_checker: Option<String>,

    pub stated: Option<Arc<Stated>>,
    pub description: Option<Spec>,
    /// Set where the description is a guess, which no stored input has to keep to.
    pub guessed: Option<Arc<Guessed>>,
    /// With no description: a guess that is good only for taking inputs apart, once one is needed.
    pub layout: Arc<OnceLock<Option<Spec>>>,
    pub reference: Option<ProgramSpec>,
    pub generator: Option<ProgramSpec>,
    pub validators: Vec<ProgramSpec>,
    /// More validators, which the judge runs by itself.
    pub validator_scripts: Vec<Arc<Script>>,
    pub checker: Option<ProgramSpec>,
    pub interactor: Option<ProgramSpec>,
    pub scorer: Option<ProgramSpec>,
    /// The files that are built together with each solution.
    pub grader: Vec<PathBuf>,
    pub explain: Option<ProgramSpec>,
    pub picture: Option<ProgramSpec>,
    pub mistakes: Option<ProgramSpec>,

    /// Where the checker or the interactor may ask for another run on a new input: the most runs for one case.
    pub passes: Option<u32>,
    pub protocol: Protocol,
    /// Takes the place of `protocol` for validators, which a flag then does not change.
    pub validator_protocol: Option<Protocol>,
    pub comparison: Comparison,
    /// The comparison was asked for by name, and so outranks any case's own.
    pub comparison_is_fixed: bool,
    /// So was its mode, which leaves a statement nothing to say about answers.
    pub mode_is_fixed: bool,
    pub several_answers: Option<Arc<SeveralAnswers>>,
    /// It has a tolerance, and no sample's answer has a fraction.
    pub doubts_close_integers: bool,
    pub limits: LimitTable,
    pub files: FileIo,
    /// For inputs that have none of their own.
    pub options: Arc<CaseOptions>,

    pub examples: Examples,
    pub validator_tests: Vec<ValidatorTest>,
    pub verify_rules: VerifyRules,
}

/// Why this problem was chosen, and how flags have changed it.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub kind: OriginKind,
    pub checker_dropped: bool,
    /// A folder whose cases take the place of its own.
    pub other_cases: Option<PathBuf>,
    /// The helpers and the description that were found by the program's name.
    pub helpers: Vec<PathBuf>,
    /// Who holds the borrowed cases, and in which file.
    pub lender: Option<(Lender, PathBuf)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Lender {
    Cph,
    CompetiTest,
    Page,
    /// A comment in the program itself.
    Marker,
}

#[derive(Clone, Debug, Default)]
pub enum OriginKind {
    #[default]
    Flags,
    Bundled,
    /// A line in the program names it.
    Marker,
    /// A table of this judge.toml.
    Config(PathBuf),
    /// The cases in this folder.
    Folder(PathBuf),
    /// A package in another tool's format.
    Package {
        format: &'static str,
        version: String,
    },
}

impl From<OriginKind> for Origin {
    fn from(kind: OriginKind) -> Self {
        Self { kind, ..Self::default() }
    }
}

/// Whose the stored cases are. Only the user's are ever written to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    #[default]
    User,
    /// They come with the judge.
    Judge,
    /// They are laid out in another tool's format, such as "Kattis package".
    Format(&'static str),
}

/// How the cases under [`Problem::cases`] are known.
#[derive(Clone, Debug, Default)]
pub enum CaseSource {
    /// By the names of their files.
    #[default]
    Discovered,
    /// Those among a repository's that are its own.
    Chosen(Arc<[Case]>),
    /// The loader has listed all of the problem's. `places` says where its format keeps them.
    Listed { cases: Arc<[Case]>, places: &'static str },
}

/// The folder of a problem of Library Checker. The path of each of its cases says what that will hold.
#[derive(Clone, Debug)]
pub struct UnmadeCases(pub PathBuf);

/// One problem's part of a folder that holds a whole round. The problem's name begins those of its cases.
#[derive(Debug)]
pub struct RoundPart {
    /// The names of the cases that it runs.
    pub own: Vec<String>,
    /// The names of those that belong to other problems.
    pub others: HashSet<String>,
    /// Whether it leaves aside even the cases that are nobody's.
    pub is_closed: bool,
}

impl RoundPart {
    /// It has these cases and no others.
    pub(crate) fn closed(own: Vec<String>) -> Arc<Self> {
        Arc::new(Self { own, others: HashSet::new(), is_closed: true })
    }

    pub(crate) fn has(&self, case: &String) -> bool {
        if self.is_closed { self.own.contains(case) } else { !self.others.contains(case) }
    }
}

/// How checkers, validators and interactors are called, and how they answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
}

/// Cases that `judge generate` writes.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The subfolder.
    pub group: String,
    /// What the names of its cases begin with.
    pub label: String,
    pub inputs: BatchInputs,
}

#[derive(Clone, Debug)]
pub enum BatchInputs {
    /// From the problem's description or generator.
    Seeded { seed: u64, count: usize, options: Options, set: Vec<String> },
    /// One for each list of arguments. Their cases are numbered from `first`.
    Calls { generator: Box<ProgramSpec>, calls: Vec<Vec<String>>, first: usize },
}

impl Batch {
    pub(crate) fn count(&self) -> usize {
        match &self.inputs {
            BatchInputs::Seeded { count, .. } => *count,
            BatchInputs::Calls { calls, .. } => calls.len(),
        }
    }
}

impl Problem {
    /// The same problem on the cases in `folder`, less all that was about its own cases.
    pub(crate) fn on_other_cases(self, folder: PathBuf) -> Self {
        Self {
            origin: Origin { other_cases: Some(folder.clone()), ..self.origin },
            owner: Owner::User,
            cases: Some(folder),
            case_source: CaseSource::Discovered,
            unmade: None,
            lack: None,
            round: None,
            borrowed: Vec::new(),
            groups: None,
            subtasks: Vec::new(),
            batches: Vec::new(),
            validator_protocol: None,
            limits: LimitTable { time_step: None, ..self.limits },
            examples: Examples::Discovered,
            validator_tests: Vec::new(),
            verify_rules: VerifyRules::default(),
            ..self
        }
    }

    /// Whether it is in another judge's format, which says how it is judged.
    pub(crate) fn is_package(&self) -> bool {
        matches!(self.origin.kind, OriginKind::Package { .. })
    }

    pub fn can_make_inputs(&self) -> bool {
        self.description.is_some() || self.generator.is_some()
    }

    /// Whether there is a way to know that the output for a fresh input is right.
    pub(crate) fn can_judge_answers(&self) -> bool {
        self.reference.is_some() || self.checker.is_some() || self.interactor.is_some()
    }

    /// Whether there is a way to know that an input is valid.
    pub(crate) fn can_validate(&self) -> bool {
        self.description.is_some() || self.has_validators()
    }

    pub(crate) fn has_validators(&self) -> bool {
        !self.validators.is_empty() || !self.validator_scripts.is_empty()
    }

    pub fn uses_files(&self) -> bool {
        self.files.input.is_some() || self.files.output.is_some()
    }
}
