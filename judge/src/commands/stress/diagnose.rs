//! Naming the mistake. A wrong name is worse than none, so a mistake is named only if the
//! submission goes wrong exactly where it does, in exactly its way, and nowhere else.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::base::blob::Blob;
use crate::base::error::{Context, Result};
use crate::base::parallel;
use crate::check::{Answer, Assessor, Judgement, Oracle, Task, Verdict, compare};
use crate::commands::Session;
use crate::commands::inputs::{Drawer, Source};
use crate::commands::mistakes::{self, Known};
use crate::commands::search::{Find, Probe, Search};
use crate::program::Program;
use crate::report::Mistake;

/// The inputs to choose from are the stored ones and these fresh ones, the same every time.
const POOL_SEED: u64 = 0;
const POOL_FRESH: u64 = 300;
const LARGEST_INPUT: u64 = 16 * 1024;

/// Each step gets this long, so that slow programs cost evidence and not minutes.
const STEP: Duration = Duration::from_millis(1200);
const LEAST_COMPARED: usize = 20;
const MOST_COMPARED: usize = 120;

/// What a program does with an input.
#[derive(Clone)]
enum Behaviour {
    Right,
    Wrong(Blob),
    Broken,
}

impl Behaviour {
    fn of(judgement: &Judgement) -> Self {
        match judgement.verdict {
            Verdict::Accepted => Self::Right,
            Verdict::WrongAnswer => Self::Wrong(judgement.output.clone()),
            _ => Self::Broken,
        }
    }

    fn is_wrong(&self) -> bool {
        matches!(self, Self::Wrong(_))
    }

    fn is_like(&self, other: &Self, search: &Search<'_>) -> bool {
        match (self, other) {
            (Self::Right, Self::Right) | (Self::Broken, Self::Broken) => true,
            (Self::Wrong(a), Self::Wrong(b)) => compare::compare(a, b, search.jury.problem.comparison)
                .is_ok_and(|finding| matches!(finding, compare::Finding::Same | compare::Finding::SameWords(_))),
            _ => false,
        }
    }
}

/// The known mistakes that the submission behaves like, and on how many inputs it was compared.
pub(super) fn candidates(
    session: &Session<'_>,
    search: &Search<'_>,
    finds: [&Find; 2],
) -> Result<(Vec<Mistake>, usize)> {
    let problem = search.jury.problem;
    if finds[0].judgement.verdict != Verdict::WrongAnswer || search.reference.is_none() {
        return Ok((Vec::new(), 0));
    }
    let digest = |find: &Find| find.task.input.digest().ok();
    let finds = if digest(finds[0]) == digest(finds[1]) { &finds[..1] } else { &finds[..] };
    let named = matching(session, search, finds, mistakes::named(session, problem)?)?;
    // Wrong submissions have to be compiled, and mostly repeat the named mistakes.
    if named.0.is_empty() {
        matching(session, search, finds, mistakes::submitted(session, problem)?)
    } else {
        Ok(named)
    }
}

/// A known mistake that has matched so far, and what it does with each input of the pool.
struct Suspect {
    mistake: Mistake,
    behaviours: Vec<Behaviour>,
}

fn matching(
    session: &Session<'_>,
    search: &Search<'_>,
    finds: &[&Find],
    known: Vec<Known>,
) -> Result<(Vec<Mistake>, usize)> {
    let alike = alike_on(finds, known, search)?;
    if alike.is_empty() {
        return Ok((Vec::new(), 0));
    }
    let pool = pool(session, search, finds)?;
    let (suspects, asked) = cross_examine(play(&alike, &pool, search)?, &pool, search)?;
    Ok((suspects.into_iter().map(|suspect| suspect.mistake).collect(), finds.len() + asked))
}

/// The known mistakes that print what the submission printed on the finds.
fn alike_on(finds: &[&Find], known: Vec<Known>, search: &Search<'_>) -> Result<Vec<Known>> {
    let cold = |program: &Program| Oracle::cold(program, search.jury.limits_for(program));
    let worker = || (search.jury.assessor(), None);
    let alike = parallel::map(search.jobs, known.into_iter(), worker, |(assessor, shared), known| {
        // One oracle plays all the named mistakes, since starting one costs several runs.
        let oracle = match &known.player {
            Some(player) => {
                let oracle: &mut Oracle = shared.get_or_insert_with(|| cold(player));
                oracle.set_args(Known::args(&known.mistake.name));
                oracle
            }
            None => &mut cold(&known.program),
        };
        for find in finds {
            if !behaviour(oracle, assessor, &find.task)?.is_like(&Behaviour::of(&find.judgement), search) {
                return Ok(None);
            }
        }
        Ok(Some(known))
    })?;
    Ok(alike.into_iter().flatten().collect())
}

/// Plays each mistake on as much of the pool as there is time for.
fn play(known: &[Known], pool: &[Task], search: &Search<'_>) -> Result<Vec<Suspect>> {
    let deadline = Instant::now() + STEP * known.len().div_ceil(search.jobs).min(3) as u32;
    parallel::map(
        search.jobs,
        known.iter(),
        || search.jury.assessor(),
        |assessor, known| {
            let mut oracle = Oracle::new(&known.program, search.jury.limits_for(&known.program));
            let deadline = deadline.max(Instant::now() + STEP / 4);
            let in_time =
                pool.iter().enumerate().take_while(|(played, _)| *played < LEAST_COMPARED || Instant::now() < deadline);
            let behaviours = in_time.map(|(_, task)| behaviour(&mut oracle, assessor, task)).collect::<Result<_>>()?;
            Ok(Suspect { mistake: known.mistake.clone(), behaviours })
        },
    )
}

/// Runs the submission on inputs of the pool, and drops each suspect at its first difference.
/// Returns those that are left, and how many inputs that took.
fn cross_examine(mut suspects: Vec<Suspect>, pool: &[Task], search: &Search<'_>) -> Result<(Vec<Suspect>, usize)> {
    let mut unasked: Vec<usize> =
        (0..suspects.iter().map(|suspect| suspect.behaviours.len()).min().unwrap_or(0)).collect();
    let (mut probe, deadline) = (Probe::new(search), Instant::now() + STEP);
    let (mut asked, mut shared_failures) = (0, 0);
    while let (Some(first), false) = (suspects.first(), unasked.is_empty()) {
        // Inputs that tell the suspects apart come first; then their failures and passes in turn.
        let splits = |&input: &usize| {
            suspects.iter().any(|other| !other.behaviours[input].is_like(&first.behaviours[input], search))
        };
        let has_turn = |&input: &usize| first.behaviours[input].is_wrong() == (asked % 2 == 0);
        let next = match unasked.iter().position(splits) {
            Some(splitting) => splitting,
            None if asked >= MOST_COMPARED || (asked >= LEAST_COMPARED && Instant::now() > deadline) => break,
            None => unasked.iter().position(has_turn).unwrap_or(0),
        };
        let input = unasked.remove(next);
        let own = Behaviour::of(&probe.guess(&pool[input])?);
        suspects.retain(|suspect| suspect.behaviours[input].is_like(&own, search));
        (asked, shared_failures) = (asked + 1, shared_failures + usize::from(own.is_wrong()));
    }
    // Two programs can give the same wrong answer by chance, and a find and its shrunk form are alike.
    suspects.retain(|_| shared_failures > 0 || asked >= MOST_COMPARED);
    Ok((suspects, asked))
}

fn behaviour(oracle: &mut Oracle, assessor: &mut Assessor, task: &Task) -> Result<Behaviour> {
    Ok(match oracle.answer_within(&task.input, STEP)? {
        Answer::Given(output) => Behaviour::of(&assessor.assess(task, &output)?),
        Answer::TooHard(_) | Answer::Crashed(_) => Behaviour::Broken,
    })
}

/// Small valid inputs with small answers, all different from each other and from the finds.
fn pool(session: &Session<'_>, search: &Search<'_>, finds: &[&Find]) -> Result<Vec<Task>> {
    let problem = search.jury.problem;
    let mut seen: HashSet<_> = finds.iter().filter_map(|find| find.task.input.digest().ok()).collect();
    let mut is_useful =
        |input: &Blob| Ok(input.len() <= LARGEST_INPUT && seen.insert(input.digest().or_fault("read an input")?));
    let mut pool = Vec::new();
    for case in
        problem.stored_inputs().unwrap_or_default().iter().filter(|case| case.has_answer).take(POOL_FRESH as usize)
    {
        let loaded = problem.load_input(&case.input)?;
        if loaded.flaw.is_none() && is_useful(&loaded.input)? {
            pool.push(Task {
                input: loaded.input,
                answer: Some(problem.load_answer(case)?),
                terms: problem.terms_of(case),
            });
        }
    }
    let mut options = gavel_generator::Options::default();
    options.growing = true;
    if let Some(source) = Source::of(problem, &session.workshop, &options, &[])? {
        let (mut drawer, mut probe, deadline) =
            (Drawer::new(&source, search.jury), Probe::new(search), Instant::now() + STEP);
        for index in (0..POOL_FRESH).take_while(|_| Instant::now() < deadline) {
            if let Some(fresh) = drawer.draw(POOL_SEED, index)?
                && is_useful(&fresh.input)?
            {
                pool.push(probe.likely_task(fresh.input, STEP / 4)?);
            }
        }
    }
    pool.retain(|task| task.answer.as_ref().is_some_and(|answer| answer.len() <= 4 * LARGEST_INPUT));
    Ok(pool)
}
