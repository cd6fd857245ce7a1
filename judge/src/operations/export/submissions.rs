//! submissions/: each of the problem's own, in the folder that the format's rules give it.

use std::collections::HashMap;
use std::path::Path;

use super::proof::Judged;
use super::{Exporter, FormatVersion, allowed_name, quoted};
use crate::base::error::Result;
use crate::base::files;
use crate::build::{java_file_name, name_for_grader};
use crate::model::{ExpectedVerdict, ExportGap, rounded};

impl Exporter<'_> {
    /// Returns them by their paths from submissions/.
    pub(super) fn write_submissions<'j>(&mut self, all: &'j [Judged]) -> Result<HashMap<String, &'j Judged>> {
        let languages = self.context.builder.languages();
        let (mut written, mut rules) = (HashMap::new(), String::new());
        for judged @ Judged { example, run } in all {
            let (spec, name) = (&example.spec, example.spec.name.clone());
            let source = spec.path().filter(|path| spec.args.is_empty() && languages.of(path).is_some());
            match (source, self.folder_for(judged)) {
                (Some(source), Some(folder)) => {
                    let path = self.copy_submission(source, folder)?;
                    if let Some(scores) = run.scores.as_ref().filter(|_| folder == "partially_accepted") {
                        rules += &format!("{}:\n  score: {}\n", quoted(&path), rounded(scores.whole.points));
                    }
                    written.insert(path, judged);
                }
                (Some(_), None) if run.verdict.is_none() => self.warn(ExportGap::NotJudged(name)),
                (None, _) if self.problem.reference.as_ref().is_some_and(|own| own.name == name) => {}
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

    /// It has done what is expected of it. In the format, whatever has some points is at least partially accepted.
    fn folder_for(&self, Judged { example, run }: &Judged) -> Option<&'static str> {
        use ExpectedVerdict::{Accepted, RuntimeError, TimeLimit, WrongAnswer};
        let (expected, whole) = (example.expected(), run.scores.as_ref().map(|scores| scores.whole));
        let is_modern = self.version == FormatVersion::V2025;
        Some(match (&expected[..], ExpectedVerdict::of(whole.map(|whole| whole.verdict).or(run.verdict)?)?) {
            // Either may come of it on another machine, and no folder says so.
            ([Accepted, TimeLimit], _) => return None,
            _ if whole.is_some_and(|whole| whole.is_full()) => "accepted",
            _ if whole.is_some_and(|whole| whole.accepted) => "partially_accepted",
            ([WrongAnswer, TimeLimit, RuntimeError], _) if is_modern => "rejected",
            (_, Accepted) => "accepted",
            (_, WrongAnswer) => "wrong_answer",
            (_, TimeLimit) => "time_limit_exceeded",
            (_, RuntimeError) => "run_time_error",
        })
    }

    /// Returns its path from submissions/. It becomes a folder where it has several files, or its name matters.
    fn copy_submission(&self, source: &Path, folder: &str) -> Result<String> {
        let own = allowed_name(&source.file_name().unwrap_or_default().to_string_lossy());
        let needed = match files::extension(source).as_str() {
            "java" => Some(java_file_name(source)),
            "py" if !self.problem.grader.is_empty() => Some(name_for_grader(source)),
            _ => None,
        };
        let is_alone = self.files_used_by(source)?.len() == 1;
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
