//! What is about to be done, what is going on, and what the user should know on the way.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use crate::base::files::shown;
use crate::base::text::{count, one_line};
use crate::base::units::show_duration;
use crate::build::Role;
use crate::model::event::{Activity, Warning, Work};
use crate::model::{Lender, Origin, OriginKind, Problem};
use crate::sandbox::Containment;

/// Why this problem was chosen, and what has been changed about it.
pub(crate) fn origin(problem: &Problem) -> String {
    let Origin { kind, checker_dropped, other_cases, helpers, lender } = &problem.origin;
    let own = problem.round.iter().flat_map(|round| &round.own).filter(|name| !problem.exchanges.contains(name));
    let own: Vec<String> = own.cloned().collect();
    let lender = lender.as_ref().map(|(lender, path)| match lender {
        Lender::Cph => "cph's cases".to_owned(),
        Lender::CompetiTest => format!("the cases in {}", shown(path)),
        Lender::Marker => "with no input".to_owned(),
        Lender::Page => format!("the samples in {}", shown(path)),
    });
    let helpers = (!helpers.is_empty()).then(|| format!("with {}", some_paths(helpers)));
    let exchanges = (!problem.exchanges.is_empty())
        .then(|| format!("without the example exchange in {}", some_of(problem.exchanges.iter().cloned(), 3)));
    let parts = [
        lender.clone(),
        match kind {
            OriginKind::Folder(_) if (lender.is_some() || problem.round.is_some()) && own.is_empty() => {
                Some("no cases yet".to_owned()).filter(|_| lender.is_none() && exchanges.is_none())
            }
            OriginKind::Folder(_) if problem.round.is_some() => {
                Some(format!("its cases here: {}", some_of(own.into_iter(), 6)))
            }
            OriginKind::Folder(folder) if folder == Path::new(".") => {
                Some("the cases in the current folder".to_owned())
            }
            OriginKind::Folder(folder) => Some(format!("the cases in {}", shown(folder))),
            OriginKind::Flags => Some("given by flags".to_owned()),
            OriginKind::Marker => Some("as the source says".to_owned()),
            OriginKind::Bundled => Some("bundled".to_owned()),
            OriginKind::Config(path) => Some(shown(path)),
            OriginKind::Package { format, version } => Some(format!("{format}, {version}")),
        },
        (!problem.other_folders.is_empty())
            .then(|| format!("not those of the programs in {}", some_paths(&problem.other_folders))),
        helpers,
        exchanges,
        problem.chosen_subtask.as_ref().map(|subtask| format!("subtask {}", subtask.name)),
        problem.stated.as_deref().and_then(super::guess::rules_in_force),
        checker_dropped.then(|| "without its checker".to_owned()),
        other_cases.as_ref().map(|folder| format!("on the cases in {}", shown(folder))),
        problem
            .limits
            .is_derived
            .then(|| format!("time limit {} from its submissions", show_duration(problem.limits.of(None).time))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

impl Display for Work<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Judging { cases, shard: None } => f.write_str(&count(cases, "case")),
            Self::Judging { cases, shard: Some(shard) } => write!(f, "{} in shard {shard}", count(cases, "case")),
            Self::Exporting { cases } => write!(f, "exporting {}", count(cases, "case")),
            Self::Generating { cases } => f.write_str(&count(cases, "listed case")),
            Self::Shrinking(path) => write!(f, "shrinking {}", shown(path)),
            Self::Comparing { programs, stored, budget, is_on_its_own } => {
                let searching = Self::Searching { stored, budget, is_on_its_own: false };
                write!(f, "{} on {searching}", count(programs, "program"))?;
                f.write_str(if is_on_its_own { "; no reference, so they are compared with each other" } else { "" })
            }
            Self::Searching { stored, budget, is_on_its_own } => {
                if stored > 0 {
                    write!(f, "{}, then ", count(stored, "stored case"))?;
                }
                match (budget.index, budget.count) {
                    (Some(index), _) => write!(f, "fresh case {index}")?,
                    (None, Some(most)) => f.write_str(&count(most as usize, "fresh case"))?,
                    (None, None) => f.write_str("fresh cases")?,
                }
                write!(f, " of seed {}", budget.seed)?;
                budget.time.map_or(Ok(()), |time| write!(f, " for {}", show_duration(time)))?;
                budget.shard.map_or(Ok(()), |shard| write!(f, ", shard {shard}"))?;
                f.write_str(if is_on_its_own { "; no reference, so it is checked against itself" } else { "" })
            }
        }
    }
}

impl Display for Activity {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MakingCases => "generating the problem's cases",
            Self::DerivingTimeLimit => "timing the package's submissions (--time-limit skips this)",
            Self::Building => "building",
            Self::BuildingSubmissions => "building submissions",
            Self::Generating => "generating",
            Self::ScoringSubmissions => "scoring the submissions",
            Self::Exporting => "writing the package",
            Self::Validating => "validating",
            Self::CheckingAnswers => "asking the reference",
            Self::RunningMistakes => "running the known mistakes",
            Self::Searching { passed, elapsed } => {
                return write!(
                    f,
                    "{passed} fresh cases passed, {:.0} a second",
                    *passed as f64 / elapsed.as_secs_f64()
                );
            }
            Self::Comparing { inputs, clusters } => {
                return write!(f, "{} after {}", count(*clusters, "cluster"), count(*inputs as usize, "input"));
            }
            Self::ShrinkingMany { left } => return write!(f, "shrinking and explaining; {left} to go"),
            Self::Confirming => "confirming",
            Self::Shrinking { size, runs } => return write!(f, "shrinking: {size} after {runs} runs"),
            Self::TryingOtherSeeds => "looking for a shorter failing input",
            Self::CheckingReference => "checking the reference for undefined behaviour",
            Self::Explaining => "looking for the line that matters",
            Self::Diagnosing => "comparing with known mistakes",
            Self::Surveying => "finding when it fails",
            Self::AwaitingAnswer => "waiting for the reference's answer",
            Self::Editing { tried } => return write!(f, "looking for an edit, {tried} tried; Ctrl-C skips this"),
            Self::RunningMutants { left } => return write!(f, "running {}", count(*left, "mutant")),
            Self::ClosingHoles => "choosing and shrinking new cases",
            Self::TryingEdit => "testing an edit; Ctrl-C skips this",
        })
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromLoader(text) => f.write_str(text),
            Self::ForeignStatement(source) => {
                write!(f, "{source} does not match the samples, so it is not used; is it another problem's?")
            }
            Self::UnreadStatement(source) => {
                write!(f, "no bound could be read in {source}, so only the samples are used")
            }
            Self::WeakContainment(Containment { files: false, system_calls: true, .. }) => f.write_str(
                "this kernel has no Landlock, so submissions can read and write your files; \
                 seccomp and the limits are in force",
            ),
            Self::WeakContainment(Containment { files: true, .. }) => f.write_str(
                "seccomp is not available, so submissions can fork and use the network; \
                 Landlock and the limits are in force",
            ),
            Self::WeakContainment(_) => {
                f.write_str("submissions run uncontained on this system; only the limits are in force")
            }
            Self::SmallStack(most) => write!(
                f,
                "this system caps the stack at {most}, below the memory limit, so deep recursion may crash \
                 (see `ulimit -Hs`)"
            ),
            Self::NoReference { problem } => write!(f, "{problem} has no reference, so it is left out"),
            Self::UnusedCases(inputs) => {
                write!(f, "no source is beside these cases, or is named like them: {}", some_paths(inputs))
            }
            Self::ReferenceOverruled(case) => write!(
                f,
                "the reference is wrong on {case}, by your ruling. It is set aside, and so are the stored answers, but for samples and rulings"
            ),
            Self::GeneratorRepeats { generator, distinct, runs } => {
                write!(f, "{generator} printed the same {distinct} inputs in {runs} runs; ")?;
                f.write_str("does it seed itself from its first argument?")
            }
            Self::GeneratorIsRandom { generator } => write!(
                f,
                "{generator} prints different inputs for one seed, so the replay command will not find this again"
            ),
            Self::NotIllustrated { role: Role::Picture, error } => write!(f, "there is no picture: {error}"),
            Self::NotIllustrated { error, .. } => write!(f, "there is no explanation: {error}"),
            Self::Shortfall(warning) => f.write_str(warning),
            Self::ShortBatch { group, label, made, wanted } => write!(
                f,
                "{group}/{label} has only {made} of its {wanted} cases; the other inputs were repeats or invalid"
            ),
            Self::UnusedAnswers(paths) => {
                write!(f, "no input goes with {}; an input is NAME.in beside NAME.ans", some_paths(paths))
            }
            Self::EmptySubtasks(names) => write!(
                f,
                "there is no score while these subtasks have no cases: {}. Add some, or run `judge generate`",
                names.join(", ")
            ),
            Self::NotExported(what) => write!(f, "{what}"),
            Self::EmptyAnswers(empty) => empty.fmt(f),
            Self::Lookalikes(inputs) => write!(
                f,
                "judge.toml does not list {}; what the judge could not draw again is kept, and still judged",
                some_paths(inputs)
            ),
            Self::MovedAside { inputs, to } => write!(
                f,
                "judge.toml lists other contents for {}; what was there could not be drawn again, and is now in {}",
                some_paths(inputs),
                shown(to)
            ),
            Self::NotSubmissions(all) => {
                f.write_str("these get no row:")?;
                all.iter().try_for_each(|(path, reason)| write!(f, "\n  {} {reason}", one_line(&shown(path))))
            }
            Self::AssumedEncoding { program, encoding } => {
                write!(f, "{program} is not UTF-8, and was read as {encoding}; if that is wrong, save it as UTF-8")
            }
            Self::ForeignProposal(path) => {
                write!(f, "{} is not what the reference prints now, and was removed", shown(path))
            }
            Self::ProposalForSample(path) => {
                write!(f, "{} is left alone: a sample's answer comes from the statement", shown(path))
            }
            Self::StaleProposal(path) => write!(f, "{} is older than its case, and was removed", shown(path)),
            Self::StraySubmission(name) => {
                write!(f, "submissions/{name} is in no folder that names a verdict, so it is left out")
            }
            Self::CannotStrengthen { problem } => {
                write!(f, "{problem} needs a reference, and an input.spec or a generator, to be strengthened")
            }
            Self::UnexpectedVerdict { mistake, verdict } => {
                write!(f, "{mistake} gets {verdict} on a fresh case, which is not what its folder says")
            }
            Self::UnstableMistake { mistake } => {
                write!(f, "{mistake} answers differently on the same input, so no case can be relied on to reject it")
            }
        }
    }
}

/// The first few of many names.
pub(super) fn some_of(mut names: impl Iterator<Item = String>, most: usize) -> String {
    let mut first: Vec<String> = names.by_ref().take(most).collect();
    first.extend(Some(names.count()).filter(|more| *more > 0).map(|more| format!("{more} more")));
    first.join(", ")
}

fn some_paths(paths: &[PathBuf]) -> String {
    some_of(paths.iter().map(|path| shown(path)), 10)
}
