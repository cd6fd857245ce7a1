//! From a find to a counterexample: confirm it, shrink it, explain it, and keep it.

use super::{Options, Start, diagnose};
use crate::base::blob::Blob;
use crate::base::error::{Context, Error, Result};
use crate::base::text::{head, lossless};
use crate::commands::inputs::{Drawer, Source};
use crate::commands::search::{Find, Instability, Probe, Search};
use crate::commands::{Session, evidence};
use crate::program::Recipe;
use crate::report::{CaseResult, Conclusion, Counterexample, Reporter, Shrinking};
use crate::run::Limits;

const EXPLANATION_LINES: usize = 24;
const LARGEST_PICTURE: u64 = 2 << 20;
/// A longer answer or output is cut short in the report; the input never is.
const LONGEST_REPORTED: usize = 1 << 20;

pub(super) struct Presenter<'a> {
    pub session: &'a Session<'a>,
    pub search: &'a Search<'a>,
    pub options: &'a Options,
}

impl Presenter<'_> {
    /// Puts the best that it gets to in `conclusion`, even when it then returns an error.
    pub(super) fn present(
        &self,
        original: Find,
        case: Option<String>,
        source: Option<&Source>,
        conclusion: &mut Conclusion,
        reporter: &mut Reporter,
    ) -> Result<()> {
        conclusion.verdict = Some(original.judgement.verdict);
        let mut shown = Counterexample { case, ..Counterexample::default() };
        let mut find = original.clone();
        let seed = conclusion.seed.unwrap_or_default();
        let result = (|| {
            self.confirm_and_shrink(
                &mut find,
                source.map(|source| (source, seed)),
                &mut shown,
                &mut conclusion.notes,
                reporter,
            )?;
            if !shown.unstable {
                reporter.progress("comparing with known mistakes");
                (shown.candidates, shown.compared) =
                    diagnose::candidates(self.session, self.search, [&find, &original])?;
                shown.diagnosis =
                    shown.candidates.first().filter(|_| shown.candidates.len() == 1).map(|only| only.name.clone());
            }
            self.illustrate(&find.task.input, &mut shown, reporter)
        })();
        let kept = self.keep(&mut find, &mut shown, &mut conclusion.notes, reporter);
        shown.replay = self.replay(&find, &shown, seed);
        conclusion.counterexample = Some(Box::new(shown));
        result.and(kept)
    }

    fn confirm_and_shrink(
        &self,
        find: &mut Find,
        source: Option<(&Source, u64)>,
        shown: &mut Counterexample,
        notes: &mut Vec<String>,
        reporter: &mut Reporter,
    ) -> Result<()> {
        const CAUSES: &str =
            "look for uninitialised memory, the order of a hash table, the clock or unseeded randomness";
        reporter.progress("confirming");
        if let (Some((source @ Source::Program(generator), seed)), Some(index)) = (source, find.index) {
            let again =
                Drawer::new(source, self.search.jury).draw(seed, index)?.and_then(|fresh| fresh.input.digest().ok());
            if again != find.task.input.digest().ok() {
                reporter.warn(format!(
                    "{} prints different inputs for one seed, so the replay command will not find this again",
                    generator.name()
                ));
            }
        }
        match self.search.instability(find)? {
            Some(Instability::Verdict(second)) => {
                let first = find.judgement.verdict;
                notes.push(format!("it answers differently on the same input, {first} and then {second}, so this was not shrunk; {CAUSES}"));
                shown.unstable = true;
                return Ok(());
            }
            Some(Instability::Output) => {
                notes.push(format!("it answers differently each time on the same input; {CAUSES}"));
                shown.unstable = true;
            }
            None => {}
        }
        let is_replay = matches!(&self.options.start, Start::Search(plan) if plan.index.is_some());
        let (from, size) = (find.summary.clone(), find.task.input.digest().ok());
        let (best, runs, finished, result) = match source {
            _ if !self.options.shrink => return Ok(()),
            _ if self.search.can_shrink() => {
                let shrunk = self.search.shrink(find.clone(), reporter);
                (shrunk.find, shrunk.runs, shrunk.finished, shrunk.result)
            }
            Some((source, seed)) if !is_replay => {
                reporter.progress("looking for a shorter failing input");
                notes.push("with --spec or --validator, this would be shrunk further".into());
                let (best, runs, result) = self.search.shorter_seed(source, seed, find.clone());
                (best, runs, result.is_ok(), result)
            }
            _ => return Ok(()),
        };
        shown.shrunk = (best.task.input.digest().ok() != size).then_some(Shrinking { from, runs, finished });
        *find = best;
        result
    }

    /// Asks the problem's own programs about the input. Their failure costs only what they add.
    fn illustrate(&self, input: &Blob, shown: &mut Counterexample, reporter: &mut Reporter) -> Result<()> {
        let mut ask = |recipe: Option<&Recipe>, role: &str| {
            let Some(recipe) = recipe else { return Ok(None) };
            let said = self.session.workshop.helper(recipe, role).and_then(|program| {
                let outcome = program.runner(Limits::HELPER).run(Vec::new(), input)?;
                if outcome.succeeded() { Ok(outcome.output) } else { Err(Error::Jury(outcome.complaint(&recipe.name))) }
            });
            match said {
                Err(Error::Interrupted) => Err(Error::Interrupted),
                said => Ok(said.inspect_err(|error| reporter.warn(format!("there is no {role}: {error}"))).ok()),
            }
        };
        let problem = self.search.jury.problem;
        shown.explanation =
            ask(problem.explain.as_ref(), "explanation")?.map(|text| head(&start_of(&text), EXPLANATION_LINES));
        let picture = ask(problem.picture.as_ref().filter(|_| self.options.draw), "picture")?;
        shown.picture = picture
            .filter(|svg| svg.len() <= LARGEST_PICTURE)
            .and_then(|svg| svg.to_vec().ok())
            .map(|svg| lossless(&svg));
        Ok(())
    }

    /// Fills in the texts, and writes the files.
    fn keep(
        &self,
        find: &mut Find,
        shown: &mut Counterexample,
        notes: &mut Vec<String>,
        reporter: &mut Reporter,
    ) -> Result<()> {
        let name = self.search.subject.name();
        let mut kept = |file: &str, contents: &Blob| {
            evidence::keep(name, file, contents).inspect_err(|error| reporter.warn(error.to_string())).ok()
        };
        let mut gathered = evidence::gather(&find.task.input, &find.judgement);
        gathered.input_file = kept("counterexample.in", &find.task.input);
        if evidence::is_partly_shown(&find.judgement) {
            gathered.output_file = kept("counterexample.out", &find.judgement.output);
        }
        shown.result =
            CaseResult { evidence: Some(Box::new(gathered)), ..CaseResult::new("counterexample", &find.judgement) };
        shown.index = find.index;
        shown.input = lossless(&find.task.input.to_vec().or_fault("read an input")?);
        shown.expected = find.task.answer.as_ref().map(start_of).unwrap_or_default();
        shown.actual = start_of(&find.judgement.output);

        if self.options.save {
            if find.task.answer.is_none() {
                reporter.progress("waiting for the reference's answer");
                find.task = Probe::new(self.search).task(find.task.input.clone(), None)?;
            }
            shown.saved_as = evidence::save(self.search.jury.problem, shown.diagnosis.as_deref(), &find.task)?;
            if shown.saved_as.is_none() {
                notes.push("it was not saved, because the reference is too slow to give its answer".into());
            }
        }
        Ok(())
    }

    fn replay(&self, find: &Find, shown: &Counterexample, seed: u64) -> String {
        let submission = self.options.submission.to_string_lossy();
        let (seed, index) = (seed.to_string(), find.index.map(|index| index.to_string()));
        let filter = globset::escape(shown.case.as_deref().unwrap_or_default());
        let mut after: Vec<&str> = match (&self.options.start, &index) {
            (Start::File(_), _) => Vec::new(),
            (Start::Search(plan), Some(index)) => {
                plan.flags.iter().map(String::as_str).chain(["--seed", &seed, "--index", index]).collect()
            }
            (Start::Search(_), None) => vec!["--filter", &filter, "--count", "1"],
        };
        after.extend((!self.options.shrink).then_some("--no-shrink"));
        match &self.options.start {
            Start::File(path) => self.session.command_line(&["shrink", &submission, &path.to_string_lossy()], &after),
            Start::Search(_) => self.session.command_line(&["stress", &submission], &after),
        }
    }
}

fn start_of(text: &Blob) -> String {
    lossless(&text.slice(0, LONGEST_REPORTED).unwrap_or_default())
}
