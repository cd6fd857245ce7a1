//! submissions/: each of the problem's own, in the folder that the format's rules give it.

use std::path::Path;

use super::{Exporter, FormatVersion, allowed_name, quoted};
use crate::base::error::Result;
use crate::base::files;
use crate::build::{files_of, java_file_name, name_for_grader};
use crate::check::ProblemTools;
use crate::event::{Activity, Event};
use crate::model::{Example, ExpectedVerdict, ExportGap, ROUNDING, Rule, RunResult, Verdict, rounded};
use crate::suite::{Submission, Suite, judge_all};

impl Exporter<'_> {
    /// Returns how many there are.
    pub(super) fn write_submissions(&mut self) -> Result<usize> {
        let (problem, languages) = (self.problem, self.context.builder.languages());
        let mut examples = problem.examples(languages)?;
        let is_listed = |path: &Path| {
            examples
                .iter()
                .any(|own| own.spec.path().is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok()))
        };
        let reference = problem.reference.clone().filter(|spec| {
            spec.args.is_empty() && spec.path().is_some_and(|path| !is_listed(path) && languages.of(path).is_some())
        });
        examples
            .extend(reference.map(|spec| Example { spec, rules: Rule::of_folder("accepted").into_iter().collect() }));

        let runs = if problem.groups.is_some() { self.judge(&examples)? } else { Vec::new() };
        let (mut written, mut rules) = (0, String::new());
        for (place, example) in examples.iter().enumerate() {
            let (name, run) = (example.spec.name.clone(), runs.get(place));
            let source = example.spec.path().filter(|path| languages.of(path).is_some() && !example.rules.is_empty());
            match (source, run.map_or_else(|| folder_by_rules(example), folder_by_score)) {
                (Some(source), Some(folder)) => {
                    let path = self.copy_submission(source, folder)?;
                    if let Some(scores) =
                        run.and_then(|run| run.scores.as_ref()).filter(|_| folder == "partially_accepted")
                    {
                        rules += &format!("{}:\n  score: {}\n", quoted(&path), rounded(scores.whole.points));
                    }
                    written += 1;
                }
                (Some(_), None) if run.is_some() => {
                    self.warn(ExportGap::Stopped(name, run.and_then(|run| run.verdict)))
                }
                _ => self.warn(ExportGap::Submission(name)),
            }
        }
        if !self.draft.has("submissions/accepted") {
            self.warn(ExportGap::NoAcceptedSubmission);
        }
        // Here a submission is held to its folder only up to its first failure. In 2025-09 that would be on every case.
        for folder in ["wrong_answer", "time_limit_exceeded", "run_time_error"] {
            rules.extend(
                self.draft
                    .has(&format!("submissions/{folder}"))
                    .then(|| format!("{folder}:\n  permitted: [AC, WA, TLE, RTE]\n")),
            );
        }
        if self.version == FormatVersion::V2025 && !rules.is_empty() {
            self.draft.write("submissions/submissions.yaml", &*rules)?;
        }
        Ok(written)
    }

    /// In the format, whatever has some points is accepted, so a submission's folder depends on its score.
    fn judge(&mut self, examples: &[Example]) -> Result<Vec<RunResult>> {
        let (context, problem) = (self.context, self.problem);
        self.events.activity(Activity::BuildingSubmissions);
        let specs = examples.iter().map(|example| &example.spec);
        let mut submissions = Submission::build_all(context, problem, specs, &problem.secrets(self.cases))?;
        submissions.iter_mut().for_each(|submission| submission.skips_lost_cases = true);
        self.events.activity(Activity::ScoringSubmissions);
        let suite = Suite::whole(self.cases.to_vec());
        judge_all(&ProblemTools::build(context, problem)?, &submissions, &suite, &mut |_: Event<'_>| {})
    }

    /// Returns its path from submissions/. It becomes a folder where it has several files, or its name matters.
    fn copy_submission(&self, source: &Path, folder: &str) -> Result<String> {
        let own = allowed_name(&source.file_name().unwrap_or_default().to_string_lossy());
        let needed = match files::extension(source).as_str() {
            "java" => Some(java_file_name(source)),
            "py" if !self.problem.grader.is_empty() => Some(name_for_grader(source)),
            _ => None,
        };
        let is_alone = files_of(source, self.context.builder.languages()).len() == 1;
        let is_plain = is_alone
            && needed.as_ref().is_none_or(|needed| *needed == Path::new(&own))
            && !self.draft.has(&format!("submissions/{folder}/{own}"));
        if is_plain {
            return self
                .copy_sources(source, &format!("submissions/{folder}"), None)
                .map(|name| format!("{folder}/{name}"));
        }
        let names = (1..).map(|number| {
            format!(
                "{folder}/{}{}",
                own.replace('.', "-"),
                if number > 1 { format!("-{number}") } else { String::new() }
            )
        });
        let path = names.into_iter().find(|path| !self.draft.has(&format!("submissions/{path}"))).unwrap_or_default();
        let main = (!is_alone && files::extension(source) == "py").then(|| self.pick("main.py", "__main__.py").into());
        self.copy_sources(source, &format!("submissions/{path}"), needed.or(main).as_deref()).map(|_| path)
    }
}

fn folder_by_rules(example: &Example) -> Option<&'static str> {
    match example.expected()[..] {
        [ExpectedVerdict::Accepted] => Some("accepted"),
        [ExpectedVerdict::WrongAnswer] => Some("wrong_answer"),
        [ExpectedVerdict::TimeLimit] => Some("time_limit_exceeded"),
        [ExpectedVerdict::RuntimeError] => Some("run_time_error"),
        _ => None,
    }
}

fn folder_by_score(run: &RunResult) -> Option<&'static str> {
    let whole = run.scores.as_ref()?.whole;
    Some(match whole.verdict {
        _ if whole.best.is_some_and(|best| whole.points >= best - ROUNDING) => "accepted",
        _ if whole.accepted => "partially_accepted",
        Verdict::WrongAnswer => "wrong_answer",
        Verdict::TimeLimit => "time_limit_exceeded",
        Verdict::RuntimeError | Verdict::MemoryLimit => "run_time_error",
        _ => return None,
    })
}
