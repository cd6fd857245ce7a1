//! Finding a problem's statement, and judging answers as it says.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gavel_generator::{AnswerRule, AnswerRuleKind, Doubt, Guess, StatedLimits, Statement};

use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;
use crate::model::{Problem, SeveralAnswers, Stated, StatementSource, Tolerance};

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
/// These may be about anything, like a saved page, and count if they have a section on the input.
const LOOSE_NAMES: [&str; 3] = ["readme", "problem", "task"];
const MOST_PAGES: usize = 8;
/// What the judge's own HTML reports have.
pub(crate) const REPORT_MARK: &str = " · Gavel</title>";

/// Each group holds the lines with which answers say that there is a solution, or none.
const DECISIONS: [&[&str]; 4] = [&["yes", "no"], &["possible", "impossible"], &["no solution"], &["-1"]];

/// Gives a problem the statement that is `named`, or else the one in its folder.
pub(super) fn read(problem: &mut Problem, named: Option<&Path>) -> Result<()> {
    let found = match named {
        Some(path) => match Statement::parse(&text_of(path)?) {
            Ok(statement) => Some((path.to_owned(), statement)),
            Err(cause) => refuse!("{} cannot be the statement, as it {cause}", shown(path)),
        },
        None => find(problem),
    };
    if let Some((path, statement)) = found {
        let rules = apply(problem, &statement)?;
        problem.stated = Some(Arc::new(Stated { source: StatementSource::File(path), statement, rules }));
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
    NAMES.iter().any(|name| folder.join(name).is_file()) || pages_in(folder).next().is_some()
}

fn text_of(path: &Path) -> Result<String> {
    // One byte too many is enough to be refused in the statement's own words.
    match path.metadata() {
        Ok(metadata) if metadata.len() > Statement::LARGEST as u64 => Ok(" ".repeat(Statement::LARGEST + 1)),
        _ => files::read_text(path, ByteSize::new(Statement::LARGEST as u64)),
    }
}

/// One that describes the input goes before one that does not.
fn find(problem: &mut Problem) -> Option<(PathBuf, Statement)> {
    let (folders, mut found) = (problem.own_folders(), None);
    for path in folders.iter().flat_map(|folder| NAMES.map(|name| folder.join(name))).filter(|path| path.is_file()) {
        match text_of(&path).map(|text| Statement::parse(&text)) {
            Ok(Ok(statement)) if statement.has_input_section() => return Some((path, statement)),
            Ok(Ok(statement)) => found = Some((path, statement)),
            Ok(Err(cause)) => problem.warnings.push(format!("{} is not used, as it {cause}", shown(&path))),
            Err(error) => problem.warnings.push(format!("the statement is not used: {error}")),
        }
    }
    let mut pages: Vec<_> = folders.iter().filter(|_| problem.round.is_none()).flat_map(|own| pages_in(own)).collect();
    if pages.len() > 1 {
        let names: Vec<String> = pages.drain(..).map(|(path, _)| shown(&path)).collect();
        let names = names.join(", ");
        problem.warnings.push(format!("any of {names} could be the statement, so none is used; pass --statement"));
    }
    pages.pop().or(found)
}

/// The statements that were saved under other names. Nothing is said against the pages that are none.
fn pages_in(folder: &Path) -> impl Iterator<Item = (PathBuf, Statement)> + use<> {
    let is_page = |path: &PathBuf| match files::extension(path).as_str() {
        "html" | "htm" => true,
        "md" | "txt" => LOOSE_NAMES.contains(&files::stem(path).to_lowercase().as_str()),
        _ => false,
    };
    let read = |path: PathBuf| {
        let statement = Statement::parse(&text_of(&path).ok().filter(|text| !text.contains(REPORT_MARK))?).ok()?;
        statement.has_input_section().then_some((path, statement))
    };
    files::entries(folder).into_iter().filter(is_page).take(MOST_PAGES).filter_map(read)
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
