//! Writing the cases that judge.toml lists, and the answers that new inputs lack.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::parallel;
use crate::check::{OutputChecker, ProblemTools, ReferenceRunner, build_reference};
use crate::context::Context;
use crate::event::{Activity, Event, EventSink, Warning, Work};
use crate::model::{Batch, Case, CaseData, Check, Finding, Owner, Problem, StaleFile};
use crate::search::{InputMaker, InputSource};
use crate::store::{LoadedInput, is_case_file, read_raw, write_pair};

/// How many cases were written and left as they were, and how many files were removed.
pub struct Generated {
    pub written: usize,
    pub unchanged: usize,
    pub removed: usize,
}

/// A case that judge.toml lists.
struct Listed {
    case: Case,
    input: Blob,
}

enum Change {
    /// The input is new or different, so the pair is written.
    Pair(Blob),
    /// Only the answer is missing.
    Answer(Blob),
    /// The answer is not the reference's, which only a review may change.
    Disagreement,
}

/// Which of the answers that exist are held against the reference.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recheck {
    Nothing,
    EveryAnswer,
}

/// How the files differ from what judge.toml lists.
struct Differences {
    cases: Vec<(Listed, Option<Change>)>,
    /// Files that are named like generated cases, and are not listed.
    orphans: Vec<PathBuf>,
    /// Other case files in the generated groups.
    strays: Vec<PathBuf>,
}

pub fn generate(context: &Context, problem: &Problem, events: &mut dyn EventSink) -> Result<Generated> {
    match problem.owner {
        Owner::User => {}
        Owner::Format(format) => refuse!("{} is a {format}, which the judge never changes", problem.name),
        Owner::Judge => refuse!(
            "{} is bundled, and its cases are part of the judge; `generator {0}` prints fresh ones",
            problem.name
        ),
    }
    let _lock = problem.cases.as_deref().and_then(files::lock_folder);
    let Differences { cases, orphans, strays } = differences(context, problem, Recheck::Nothing, events)?;
    let mut written = 0;
    for (Listed { case, input }, change) in &cases {
        match change {
            Some(Change::Pair(answer)) => {
                drop(write_pair(files::folder_of(&case.input), &files::stem(&case.input), input, answer)?)
            }
            Some(Change::Answer(answer)) => files::write(&case.answer, answer)?,
            Some(Change::Disagreement) | None => continue,
        }
        written += 1;
    }
    orphans.iter().try_for_each(|path| files::remove(path))?;
    strays.into_iter().for_each(|path| events.warn(Warning::StrayCase(path)));
    Ok(Generated { written, unchanged: cases.len() - written, removed: orphans.len() })
}

/// Writes nothing, and says which files [`generate`] would change.
pub fn check(context: &Context, problem: &Problem, events: &mut dyn EventSink) -> Result<Check> {
    let _lock = problem.cases.as_deref().and_then(files::lock_folder);
    let Differences { cases, orphans, strays } = differences(context, problem, Recheck::EveryAnswer, events)?;
    let changed = cases.into_iter().filter_map(|(listed, change)| Some(stale_file(listed.case, &change?)));
    let stale = changed.chain(orphans.into_iter().chain(strays).map(StaleFile::Orphaned)).collect();
    let check = Check { problem: problem.name.clone(), finding: Finding::Generated { stale } };
    events.emit(Event::Checked(&check));
    Ok(check)
}

fn differences(
    context: &Context,
    problem: &Problem,
    recheck: Recheck,
    events: &mut dyn EventSink,
) -> Result<Differences> {
    let Some(root) = &problem.cases else { refuse!("name the folder for the cases with --cases") };
    let work = Work::Generating { cases: problem.batches.iter().map(|batch| batch.count).sum() };
    events.emit(Event::ProblemStarted { problem, work });
    events.activity(Activity::Generating);
    let tools = ProblemTools::build(context, problem)?;
    let is_generated =
        |case: &Case| problem.batches.iter().any(|batch| Path::new(&case.name).starts_with(&batch.group));
    let by_hand: Vec<Case> = problem.stored_inputs()?.into_iter().filter(|case| !is_generated(case)).collect();
    let mut listed = list(&tools, root, &by_hand, events)?;
    let (orphans, strays) = leftovers(problem, root, &listed);
    for case in by_hand.into_iter().filter(|case| !case.has_answer && problem.interactor.is_none()) {
        if case.is_sample() {
            refuse!(
                "{} has no answer. A sample's comes from the statement: write it to {}.",
                shown(&case.input),
                shown(&case.answer)
            );
        }
        let LoadedInput { input, invalid } = problem.load_input(&case.input)?;
        invalid.map_or(Ok(()), Err).or_refuse()?;
        listed.push(Listed { input, case });
    }

    let reference = if listed.is_empty() { None } else { build_reference(context, problem)? };
    if !listed.is_empty() && reference.is_none() && problem.interactor.is_none() {
        refuse!(
            "{} has no reference to give the answers; add `reference = \"FILE\"` to it in judge.toml",
            problem.name
        );
    }
    let worker =
        || reference.as_ref().map(|reference| (ReferenceRunner::new(&tools, reference), OutputChecker::new(&tools)));
    let cases = parallel::map(context.jobs, listed.into_iter(), worker, |programs, listed| {
        change(problem, &listed, programs.as_mut(), recheck).map(|change| (listed, change))
    })?;
    Ok(Differences { cases, orphans, strays })
}

/// The first `count` inputs of each batch that repeat no other case, but perhaps a found one.
fn list(tools: &ProblemTools<'_>, root: &Path, by_hand: &[Case], events: &mut dyn EventSink) -> Result<Vec<Listed>> {
    let (problem, cancel) = (tools.problem, &tools.context.cancel);
    let fixed = by_hand.iter().filter(|case| !problem.batches.is_empty() && !case.name.starts_with("found/"));
    let mut seen = fixed.map(|case| problem.load_input(&case.input)?.input.digest()).collect::<Result<HashSet<_>>>()?;
    let mut listed = Vec::new();
    for batch in &problem.batches {
        let Some(source) = InputSource::of(tools, &batch.options, &batch.set)? else {
            refuse!(
                "{} lists cases to generate, but has no {} and no `generator`",
                problem.name,
                shown(&root.join("input.spec"))
            );
        };
        let (mut maker, wanted) = (InputMaker::new(&source, tools), listed.len() + batch.count);
        for index in (0..batch.count as u64 * 10 + 100).take_while(|_| !cancel.is_cancelled()) {
            if listed.len() == wanted {
                break;
            }
            if let Some(fresh) = maker.make(batch.seed, index)?
                && seen.insert(fresh.input.digest()?)
            {
                listed.push(Listed { case: case_of(root, batch, index), input: fresh.input });
            }
        }
        cancel.check()?;
        if listed.len() < wanted {
            let made = batch.count - (wanted - listed.len());
            events.warn(Warning::ShortBatch {
                group: batch.group.clone(),
                label: batch.label.clone(),
                made,
                wanted: batch.count,
            });
        }
    }
    Ok(listed)
}

fn case_of(root: &Path, batch: &Batch, index: u64) -> Case {
    let name = format!("{}/{}-{index:03}", batch.group, batch.label);
    let (input, answer) = (root.join(format!("{name}.in")), root.join(format!("{name}.ans")));
    Case { name, has_answer: answer.exists(), input, answer, is_linked: false, options: None }
}

/// The case files in the generated groups that are not listed: those named like generated ones,
/// inputs first, and those that someone put there.
fn leftovers(problem: &Problem, root: &Path, listed: &[Listed]) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let known: HashSet<_> = listed
        .iter()
        .flat_map(|Listed { case, .. }| [case.input.clone(), case.answer.clone(), case.proposal()])
        .collect();
    let groups: BTreeSet<&str> = problem.batches.iter().map(|batch| batch.group.as_str()).collect();
    let mut paths: Vec<_> = groups.into_iter().flat_map(|group| files::entries(&root.join(group))).collect();
    paths.retain(|path| is_case_file(path) && !known.contains(path));
    paths.sort_by_key(|path| files::extension(path) != "in");
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    paths.into_iter().partition(|path| {
        let stem = files::stem(path);
        let parts: Vec<&str> = stem.trim_end_matches(".ans").rsplit('-').collect();
        matches!(parts[..], [index, seed, ..] if index.len() >= 3 && is_number(index) && is_number(seed))
    })
}

fn change(
    problem: &Problem,
    listed: &Listed,
    programs: Option<&mut (ReferenceRunner<'_>, OutputChecker<'_>)>,
    recheck: Recheck,
) -> Result<Option<Change>> {
    let Listed { case, input } = listed;
    let is_same = |stored: Blob| stored.is_same_as(input);
    // A checkout that turned LF into CRLF has changed no case.
    let is_unchanged = case.input.exists()
        && (is_same(read_raw(&case.input)?)
            || problem.load_input(&case.input).is_ok_and(|stored| is_same(stored.input)));
    let Some((reference, checker)) = programs else {
        return Ok((!is_unchanged).then(|| Change::Pair(Blob::default())));
    };
    if is_unchanged && case.has_answer && recheck == Recheck::Nothing {
        return Ok(None);
    }
    let answer = reference.answer(input)?.required(&case.name)?;
    Ok(if !is_unchanged {
        Some(Change::Pair(answer))
    } else if !case.has_answer {
        Some(Change::Answer(answer))
    } else {
        let data =
            CaseData { input: input.clone(), answer: Some(problem.load_answer(case)?), options: case.options.clone() };
        (!checker.check(&data, &answer)?.verdict.is_accepted()).then_some(Change::Disagreement)
    })
}

fn stale_file(case: Case, change: &Change) -> StaleFile {
    match change {
        Change::Pair(_) if case.input.exists() => StaleFile::Changed(case.input),
        Change::Pair(_) => StaleFile::Missing(case.input),
        Change::Answer(_) => StaleFile::Missing(case.answer),
        Change::Disagreement => StaleFile::WrongAnswer(case.answer),
    }
}
