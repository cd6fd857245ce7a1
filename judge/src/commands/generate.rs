//! `judge generate`: write the cases that judge.toml lists, and the answers that new inputs lack.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::inputs::{Drawer, Source};
use super::{Common, Finding, Session, announce};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::parallel;
use crate::base::text::count;
use crate::check::{Assessor, Jury, Oracle, Task};
use crate::problem::{Batch, Case, Loaded, Problem, is_case_file, read_case_file, snapshot};
use crate::report::{CheckResult, Reporter};
use crate::run::interrupt;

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
    /// The answer is not the reference's, which only a review may mend.
    Disagreement,
}

pub(crate) fn run(common: &Common, check: bool, reporter: &mut Reporter) -> Result<()> {
    let session = Session::open(common, None)?;
    let problems = session.catalog.problems()?;
    if check && problems.iter().all(|problem| problem.batches.is_empty()) {
        refuse!(
            "judge.toml lists no cases to generate, so there is nothing to check; add `generate = [...]` to a problem"
        );
    }
    for problem in &problems {
        if !check && problem.package.is_some() {
            refuse!("{} is a Kattis package, which the judge never changes", problem.name);
        }
        if !check && !problem.owns_cases() {
            refuse!(
                "{} is bundled, and its cases are part of the judge; `generator {0}` prints fresh ones",
                problem.name
            );
        }
        generate(&session, problem, check, reporter)?;
    }
    Ok(())
}

fn generate(session: &Session<'_>, problem: &Problem, check: bool, reporter: &mut Reporter) -> Result<()> {
    let Some(root) = &problem.cases else { refuse!("name the folder for the cases with --cases") };
    announce(problem, count(problem.batches.iter().map(|batch| batch.count).sum(), "listed case"), reporter);
    reporter.progress("generating");
    let _claim = files::claim(root);
    let jury = Jury::seat(problem, &session.workshop, session.jobs())?;
    let is_generated =
        |case: &Case| problem.batches.iter().any(|batch| Path::new(&case.name).starts_with(&batch.group));
    let by_hand: Vec<Case> = problem.stored_inputs()?.into_iter().filter(|case| !is_generated(case)).collect();
    let mut listed = list(session, &jury, root, &by_hand, reporter)?;
    let (orphans, strangers) = leftovers(problem, root, &listed);
    for case in by_hand.into_iter().filter(|case| !case.has_answer && problem.interactor.is_none()) {
        if case.is_sample() {
            refuse!(
                "{} has no answer. A sample's comes from the statement: write it to {}.",
                shown(&case.input),
                shown(&case.answer)
            );
        }
        match problem.load_input(&case.input)? {
            Loaded { flaw: Some(flaw), .. } => refuse!("{flaw}"),
            loaded => listed.push(Listed { input: loaded.input, case }),
        }
    }

    let reference = if listed.is_empty() { None } else { session.reference(problem)? };
    if !listed.is_empty() && reference.is_none() && problem.interactor.is_none() {
        refuse!(
            "{} has no reference to give the answers; add `reference = \"FILE\"` to it in judge.toml",
            problem.name
        );
    }
    let worker =
        || reference.as_ref().map(|reference| (Oracle::new(reference, jury.limits_for(reference)), jury.assessor()));
    let changes = parallel::map(session.jobs(), listed.iter(), worker, |examiner, listed| {
        change(problem, listed, examiner.as_mut(), check)
    })?;
    let changes = listed.iter().zip(changes).filter_map(|(listed, change)| Some((listed, change?)));

    if check {
        let mut faults: Vec<String> = changes.map(|(listed, change)| fault(&listed.case, &change)).collect();
        faults.extend(
            orphans
                .iter()
                .chain(&strangers)
                .map(|path| format!("{} is orphaned: judge.toml does not list it", shown(path))),
        );
        let if_not = format!("{} out of date; `judge generate` mends all but answers", count(faults.len(), "file"));
        Finding { name: "generated", if_sound: "every file is as judge.toml says".into(), if_not, faults }.report(
            problem,
            CheckResult::Failed,
            reporter,
        );
        return Ok(());
    }
    let mut written = 0;
    for (Listed { case, input }, change) in changes {
        match change {
            Change::Pair(answer) => {
                snapshot::write_pair(files::folder_of(&case.input), &files::stem(&case.input), input, &answer)
                    .map(drop)?
            }
            Change::Answer(answer) => files::write(&case.answer, &answer)?,
            Change::Disagreement => continue,
        }
        written += 1;
    }
    orphans.iter().try_for_each(|path| files::remove(path))?;
    for path in strangers {
        reporter.warn(format!("{} lies among generated cases but is not one; move it to another folder", shown(&path)));
    }
    reporter.say(format!(
        "  {written} written, {} unchanged, {} removed",
        listed.len() - written,
        count(orphans.len(), "file")
    ));
    Ok(())
}

/// The first `count` inputs of each batch that repeat no other case, but perhaps a found one.
fn list(
    session: &Session<'_>,
    jury: &Jury<'_>,
    root: &Path,
    by_hand: &[Case],
    reporter: &mut Reporter,
) -> Result<Vec<Listed>> {
    let problem = jury.problem;
    let digest = |input: &Blob| input.digest().or_fault("read an input");
    let fixed = by_hand.iter().filter(|case| !problem.batches.is_empty() && !case.name.starts_with("found/"));
    let mut seen = fixed.map(|case| digest(&problem.load_input(&case.input)?.input)).collect::<Result<HashSet<_>>>()?;
    let mut listed = Vec::new();
    for batch in &problem.batches {
        let Some(source) = Source::of(problem, &session.workshop, &batch.options, &batch.set)? else {
            refuse!(
                "{} lists cases to generate, but has no {} and no `generator`",
                problem.name,
                shown(&root.join("input.spec"))
            );
        };
        let (mut drawer, wanted) = (Drawer::new(&source, jury), listed.len() + batch.count);
        for index in (0..batch.count as u64 * 10 + 100).take_while(|_| !interrupt::happened()) {
            if listed.len() == wanted {
                break;
            }
            if let Some(fresh) = drawer.draw(batch.seed, index)?
                && seen.insert(digest(&fresh.input)?)
            {
                listed.push(Listed { case: case_of(root, batch, index), input: fresh.input });
            }
        }
        interrupt::check()?;
        if listed.len() < wanted {
            let made = batch.count - (wanted - listed.len());
            reporter.warn(format!(
                "{}/{} has only {made} of its {} cases; the other inputs were repeats or invalid",
                batch.group, batch.label, batch.count
            ));
        }
    }
    Ok(listed)
}

fn case_of(root: &Path, batch: &Batch, index: u64) -> Case {
    let name = format!("{}/{}-{index:03}", batch.group, batch.label);
    let (input, answer) = (root.join(format!("{name}.in")), root.join(format!("{name}.ans")));
    Case { name, has_answer: answer.exists(), input, answer, is_linked: false }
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
    examiner: Option<&mut (Oracle, Assessor)>,
    check: bool,
) -> Result<Option<Change>> {
    let Listed { case, input } = listed;
    let is_same = |stored: Blob| stored.digest().ok() == input.digest().ok();
    // A checkout that turned LF into CRLF has changed no case.
    let is_unchanged = case.input.exists()
        && (is_same(read_case_file(&case.input, true)?)
            || problem.load_input(&case.input).is_ok_and(|stored| is_same(stored.input)));
    let Some((oracle, assessor)) = examiner else { return Ok((!is_unchanged).then(|| Change::Pair(Blob::default()))) };
    if is_unchanged && case.has_answer && !check {
        return Ok(None);
    }
    let answer = oracle.answer(input)?.required(&case.name)?;
    Ok(if !is_unchanged {
        Some(Change::Pair(answer))
    } else if !case.has_answer {
        Some(Change::Answer(answer))
    } else {
        let task =
            Task { input: input.clone(), answer: Some(problem.load_answer(case)?), terms: problem.terms_of(case) };
        (!assessor.assess(&task, &answer)?.verdict.is_accepted()).then_some(Change::Disagreement)
    })
}

fn fault(case: &Case, change: &Change) -> String {
    match change {
        Change::Pair(_) if case.input.exists() => format!("{} has changed", shown(&case.input)),
        Change::Pair(_) => format!("{} is missing", shown(&case.input)),
        Change::Answer(_) => format!("{} is missing", shown(&case.answer)),
        Change::Disagreement => {
            format!("{} is not the reference's answer; see `judge test` and `judge review`", shown(&case.answer))
        }
    }
}
