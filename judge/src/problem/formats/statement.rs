//! Finding a problem's statement, and judging answers as it says.

use std::path::Path;
use std::sync::Arc;

use gavel_generator::{AnswerRule, AnswerRuleKind, Doubt, Guess, StatedLimits, Statement};

use super::borrowed::lend;
use super::helpers::owner_of;
use super::pages::Page;
use super::round::Round;
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;
use crate::build::Languages;
use crate::model::{Lender, OriginKind, Owner, Problem, SeveralAnswers, Stated, Tolerance};

/// Where a statement is looked for, in this order.
const NAMES: [&str; 11] = [
    "statement.md",
    "statement.html",
    "statement.htm",
    "statement.tex",
    "statement.txt",
    "problem_statement/problem.en.tex",
    "problem_statement/problem.tex",
    "statement/problem.en.tex",
    "statement/problem.en.md",
    "statements/english/problem.tex",
    "problem.tex",
];
/// What the judge's own HTML reports have.
pub(crate) const REPORT_MARK: &str = " · Gavel</title>";

/// Each group holds the lines with which answers say that there is a solution, or none.
const DECISIONS: [&[&str]; 4] = [&["yes", "no"], &["possible", "impossible"], &["no solution"], &["-1"]];

/// Gives a problem the statement that is `named`, or else the one in its folder. The name of a `program` helps to choose.
pub(super) fn read(
    problem: &mut Problem,
    named: Option<&Path>,
    program: Option<&Path>,
    languages: &Languages,
) -> Result<()> {
    let (pages, plain) = match named {
        Some(path) => match Statement::all_in(&text_of(path)?) {
            Ok(all) => (Page::all_of(path, all), None),
            Err(cause) => refuse!("{} cannot be the statement, as it {cause}", shown(path)),
        },
        None => find(problem),
    };
    let is_loose = matches!(problem.origin.kind, OriginKind::Folder(_) | OriginKind::Flags);
    let name = program.filter(|_| is_loose && problem.round.is_none()).map_or(problem.name.clone(), owner_of);
    let folder = program
        .map(files::folder_of)
        .filter(|own| problem.folder.as_deref().map(files::short) == Some(files::short(own)));
    if let Some(folder) = folder.filter(|_| is_loose && problem.round.is_none())
        && let Some(page) =
            pages.iter().filter(|page| page.is_part && page.fit(&name) > 0).max_by_key(|page| page.fit(&name))
    {
        problem.name = page.statement.label().unwrap_or(&name).to_lowercase();
        problem.round = Some(Round::read(folder, languages).part(&problem.name, false));
    }
    if let Some(page) = choose(problem, pages, &name, named)?.or(plain) {
        if is_loose && program.is_some() {
            lend_samples(problem, &page)?;
        }
        let (source, rules) = (page.source(), apply(problem, &page.statement)?);
        problem.stated = Some(Arc::new(Stated { source, statement: page.statement, rules }));
    }
    // A package's tolerance is its judge's own, and needs nothing to bear it out.
    if problem.comparison.tolerance.is_some() && !problem.is_package() {
        problem.doubts_close_integers = !problem.sample_answers()?.iter().any(|answer| has_fraction(answer.as_bytes()));
    }
    Ok(())
}

/// Whether a text has a number with a decimal point or an exponent.
pub(crate) fn has_fraction(text: &[u8]) -> bool {
    text.windows(2).any(|pair| pair[0].is_ascii_digit() && b".eE".contains(&pair[1]))
}

/// Whether a folder has a file that is named as a statement is.
pub(super) fn is_in(folder: &Path) -> bool {
    NAMES.iter().any(|name| folder.join(name).is_file()) || Page::all_in(folder).next().is_some()
}

pub(super) fn text_of(path: &Path) -> Result<String> {
    // One byte too many is enough to be refused in the statement's own words.
    match path.metadata() {
        Ok(metadata) if metadata.len() > Statement::LARGEST as u64 => Ok(" ".repeat(Statement::LARGEST + 1)),
        _ => files::read_text(path, ByteSize::new(Statement::LARGEST as u64)),
    }
}

/// The pages to choose from, and a statement to fall back on. One that describes the input goes before one that does not.
fn find(problem: &mut Problem) -> (Vec<Page>, Option<Page>) {
    let (mut folders, mut plain) = (problem.own_folders(), None);
    for path in folders.iter().flat_map(|folder| NAMES.map(|name| folder.join(name))).filter(|path| path.is_file()) {
        match text_of(&path).map(|text| Statement::all_in(&text).map(|all| Page::all_of(&path, all))) {
            Ok(Ok(pages)) if pages.len() > 1 => return (pages, None),
            Ok(Ok(mut only)) if only[0].statement.has_input_section() => return (Vec::new(), only.pop()),
            Ok(Ok(mut only)) => plain = only.pop(),
            Ok(Err(cause)) => problem.warnings.push(format!("{} is not used, as it {cause}", shown(&path))),
            Err(error) => problem.warnings.push(format!("the statement is not used: {error}")),
        }
    }
    // `judge listen` makes a folder for each problem, in that of the round.
    let is_received = matches!(problem.origin.kind, OriginKind::Config(_))
        && problem.reference.as_ref().is_none_or(|own| own.is_contained);
    folders.extend(problem.folder.as_deref().filter(|_| is_received).map(|own| files::folder_of(own).to_owned()));
    (folders.iter().flat_map(|own| Page::all_in(own)).collect(), plain)
}

/// A lone page in the folder of one problem is that problem's. Any other has to show that it is.
fn choose(problem: &mut Problem, mut pages: Vec<Page>, name: &str, named: Option<&Path>) -> Result<Option<Page>> {
    let folders = problem.own_folders();
    let is_inside =
        |page: &Page| problem.round.is_none() && folders.iter().any(|own| own == files::folder_of(&page.path));
    let mut inside: Vec<usize> =
        (0..pages.len()).filter(|&place| named.is_some() || is_inside(&pages[place])).collect();
    let place = match inside[..] {
        [only] => Some(only),
        _ if pages.is_empty() => None,
        _ => Page::choose(&pages, problem, name)?,
    };
    inside.dedup_by_key(|place| &pages[*place].path);
    let paths: Vec<String> = inside.iter().map(|&place| shown(&pages[place].path)).collect();
    match &paths[..] {
        _ if place.is_some() => {}
        [] => {}
        [round] => {
            let words = format!("no problem of {round} has these samples, or the letter of this program");
            named.map_or(Ok(()), |_| refuse!("{words}; name it as in a.cpp"))?;
            problem.warnings.push(format!("{words}, so none is used"));
        }
        _ => problem
            .warnings
            .push(format!("any of {} could be the statement, so none is used; pass --statement", paths.join(", "))),
    }
    Ok(place.map(|place| pages.swap_remove(place)))
}

/// A site's page is enough to start with, where nothing but a search has stored a case.
fn lend_samples(problem: &mut Problem, Page { path, statement, .. }: &Page) -> Result<()> {
    let is_from_site = statement.label().is_some() && !statement.answers().is_empty() && !statement.is_interactive();
    let is_lacking =
        || problem.stored_inputs().is_ok_and(|cases| cases.iter().all(|case| case.name.starts_with("found/")));
    if !is_from_site || problem.owner != Owner::User || problem.origin.other_cases.is_some() || !is_lacking() {
        return Ok(());
    }
    let samples = statement.samples().iter().zip(statement.answers()).zip(1..);
    let samples = samples.map(|((input, answer), number)| (format!("sample/{number}"), &**input, &**answer));
    lend(problem, (Lender::Page, path.clone()), samples)
}

/// Judges as the statement says, wherever nothing else has said how. Returns the rules for answers that it took.
fn apply(problem: &mut Problem, statement: &Statement) -> Result<Vec<AnswerRule>> {
    let (mut rules, stated) = (statement.answer_rules(), statement.limits());
    let is_foreign = |guess: Guess| guess.doubts().contains(&Doubt::Mismatch);
    if problem.is_package()
        || (rules.is_empty() && stated == StatedLimits::default())
        || Guess::new(&problem.sample_inputs()?, Some(statement)).is_ok_and(is_foreign)
    {
        return Ok(Vec::new());
    }
    let limits = &mut problem.limits.general;
    limits.time = limits.time.or(stated.time);
    limits.memory = limits.memory.or(stated.megabytes.map(|size| ByteSize::new(u64::from(size) << 20)));
    if problem.checker.is_some() || problem.interactor.is_some() || problem.mode_is_fixed {
        return Ok(Vec::new());
    }
    let answers = problem.sample_answers()?;
    rules.retain(|rule| match rule.kind {
        AnswerRuleKind::Tolerance(bound) => {
            let is_new = problem.comparison.tolerance.is_none();
            problem.comparison.tolerance.get_or_insert(Tolerance { absolute: bound, relative: bound });
            is_new
        }
        AnswerRuleKind::AnyCase => !std::mem::replace(&mut problem.comparison.ignore_case, true),
        AnswerRuleKind::AnyAnswer => {
            let (quote, decisions) = (rule.quote.clone(), decisions_in(&answers));
            let starts_with_count =
                |answer: &String| answer.lines().next().is_some_and(|line| line.trim().parse::<i64>().is_ok());
            let has_optimum_first = statement.asks_for_optimum_first() && answers.iter().all(starts_with_count);
            problem.several_answers = Some(Arc::new(SeveralAnswers { quote, decisions, has_optimum_first }));
            true
        }
    });
    Ok(rules)
}

/// The decisions that the samples' answers show. Among other negative numbers, -1 is one more.
fn decisions_in(answers: &[String]) -> Vec<&'static str> {
    let lines = || answers.iter().flat_map(|answer| answer.lines()).map(str::trim);
    let has_negatives = lines().any(|line| line != "-1" && line.split_whitespace().any(|word| word.starts_with('-')));
    let is_shown = |decision: &&str| lines().any(|line| line.eq_ignore_ascii_case(decision));
    let shown = DECISIONS.into_iter().filter(|group| group.iter().any(is_shown)).flatten().copied();
    shown.filter(|decision| !has_negatives || *decision != "-1").collect()
}
