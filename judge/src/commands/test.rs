//! `judge test`: submissions, or each problem's reference, against the stored cases.

use std::ffi::OsString;
use std::path::Path;

use super::suite::{Entrant, Pick, Suite, judge_all};
use super::{Common, Session, announce, package};
use crate::base::error::{Result, refuse};
use crate::base::files::shown;
use crate::base::parallel;
use crate::base::text::{count, one_line, shell_word};
use crate::check::{Jury, Verdict};
use crate::problem::{Problem, kattis};
use crate::program::{Kind, Recipe};
use crate::report::Reporter;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub submissions: Vec<OsString>,
    pub pick: Pick,
    pub fail_fast: bool,
}

pub(crate) fn run(common: &Common, options: &Options, reporter: &mut Reporter) -> Result<()> {
    let session = Session::open(common, options.submissions.first().map(Path::new))?;
    let work = match options.submissions.is_empty() {
        true => session.catalog.problems()?.into_iter().map(|problem| (problem, Vec::new())).collect(),
        false => by_problem(&session, submissions(&session, &options.submissions)?)?,
    };
    // All that is wrong with the set-up shows before anything slow is done.
    let mut planned = Vec::new();
    for (problem, recipes) in &work {
        if recipes.is_empty() && problem.reference.is_none() {
            if work.iter().all(|(problem, _)| problem.reference.is_none()) {
                refuse!("{} has no reference to judge; name a submission, as in `judge test mine.py`", problem.name);
            }
            reporter.warn(format!("{} has no reference, so it is left out", problem.name));
            continue;
        }
        let cases = problem.some_cases()?;
        let (secrets, cases) = (problem.secrets(&cases), options.pick.filtered(cases));
        if !recipes.is_empty() {
            options.pick.check_matched(cases.len())?;
        }
        planned.push((problem, recipes, secrets, cases));
    }
    options.pick.check_matched(planned.iter().map(|(.., cases)| cases.len()).sum())?;

    for (problem, recipes, secrets, cases) in planned.into_iter().filter(|(.., cases)| !cases.is_empty()) {
        let (suite, problem) = (options.pick.suite(cases), &package::prepared(&session, problem.clone(), reporter)?);
        let shard = options.pick.shard.map(|shard| format!(" in shard {shard}")).unwrap_or_default();
        announce(problem, count(suite.cases.len(), "case") + &shard, reporter);
        reporter.progress("building");
        let jury = Jury::seat(problem, &session.workshop, session.jobs())?;
        let mut entrants = if recipes.is_empty() {
            reference(&session, problem)
        } else {
            session.warn_about_host(problem, reporter);
            let build = |(): &mut (), recipe: &Recipe| {
                Ok(Entrant::new(&recipe.name, session.workshop.submission(recipe, &secrets, &problem.files)))
            };
            parallel::map(session.jobs(), recipes.iter(), || (), build)?
        };
        entrants.iter_mut().for_each(|entrant| entrant.fail_fast = options.fail_fast);
        judge_all(&jury, &entrants, &suite, session.jobs(), reporter)?;
        // A table has no room for notes, of which a score is one.
        let runs = reporter.runs()[reporter.runs().len() - entrants.len()..].to_vec();
        for run in runs.iter().filter(|_| entrants.len() > 1) {
            run.conclusion.notes.iter().for_each(|note| reporter.say(format!("{}: {note}", one_line(&run.submission))));
        }
        advise(&session, problem, recipes, &suite, reporter);
    }
    Ok(())
}

fn submissions(session: &Session<'_>, typed: &[OsString]) -> Result<Vec<Recipe>> {
    let mut recipes = Vec::new();
    for word in typed {
        let recipe = Recipe::typed(word)?;
        match &recipe.kind {
            Kind::File(folder) if folder.is_dir() => {
                let own = match kattis::enclosing(folder) {
                    Some(_) => session.catalog.problem_for(Some(folder))?.submissions_at(folder),
                    None => Vec::new(),
                };
                if !own.is_empty() {
                    recipes.extend(own);
                    continue;
                }
                let mut found = Recipe::search(folder, session.workshop.languages())?;
                if found.is_empty() {
                    refuse!("there are no source files in {}; for a folder of cases, pass --cases", shown(folder));
                }
                // Beside other arguments, names from inside the folder could be ambiguous.
                for recipe in found.iter_mut().filter(|_| typed.len() > 1) {
                    recipe.name = shown(&folder.join(&recipe.name));
                }
                recipes.extend(found);
            }
            _ => recipes.push(recipe),
        }
    }
    Ok(recipes)
}

fn by_problem(session: &Session<'_>, recipes: Vec<Recipe>) -> Result<Vec<(Problem, Vec<Recipe>)>> {
    let mut groups: Vec<(Problem, Vec<Recipe>)> = Vec::new();
    for recipe in recipes {
        let problem = session.catalog.problem_for(recipe.path())?;
        let recipe = problem.adopt(recipe);
        match groups.iter_mut().find(|(known, _)| (&known.name, &known.folder) == (&problem.name, &problem.folder)) {
            Some((_, group)) => group.push(recipe),
            None => groups.push((problem, vec![recipe])),
        }
    }
    Ok(groups)
}

fn reference(session: &Session<'_>, problem: &Problem) -> Vec<Entrant> {
    let proposes = problem.owns_cases()
        && problem.interactor.is_none()
        && std::env::var_os("CI").is_none_or(|value| value.is_empty());
    let entrant = |recipe: &Recipe| {
        // A package's stored cases bring their own arguments.
        let args = if problem.package.is_some() { Vec::new() } else { recipe.args.clone() };
        let build = session.workshop.reference(&Recipe { args, ..recipe.clone() }, &problem.files);
        Entrant { proposes, ..Entrant::new(&recipe.name, build) }
    };
    problem.reference.iter().map(entrant).collect()
}

/// Says what to do next about a failure.
fn advise(session: &Session<'_>, problem: &Problem, recipes: &[Recipe], suite: &Suite, reporter: &mut Reporter) {
    let runs = &reporter.runs()[reporter.runs().len().saturating_sub(recipes.len().max(1))..];
    let failed = |verdict: Option<Verdict>| {
        !matches!(verdict, None | Some(Verdict::Accepted | Verdict::CompileError | Verdict::JuryError))
    };
    let Some(position) = runs.iter().position(|run| failed(run.conclusion.verdict)) else { return };
    let Some(recipe) = recipes.get(position) else {
        let proposals = suite.cases.iter().filter(|case| case.proposal().exists()).count();
        if proposals > 0 {
            let review = session.command_line(&["review"], &[]);
            reporter.say(format!(
                "The reference proposes {}. If it is right now: {review}",
                count(proposals, "new answer")
            ));
        }
        return;
    };
    let submission = recipe.path().map_or_else(|| recipe.name.clone(), shown);
    let can_answer = problem.reference.is_some() || problem.interactor.is_some();
    let needed = [
        (!can_answer).then_some("--reference BRUTE_FORCE".to_owned()),
        (problem.spec.is_none() && problem.generator.is_none())
            .then(|| format!("--spec {}", shell_word("N: 1..100; A[N]: 0..9"))),
    ];
    let command = [Some(session.command_line(&["stress", &submission], &[]))].into_iter().chain(needed).flatten();
    reporter.say(format!("For the smallest failing input: {}", command.collect::<Vec<_>>().join(" ")));
}
