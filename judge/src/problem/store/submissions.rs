//! A problem's own submissions, and how it has other people's built.

use std::path::Path;

use crate::base::error::Result;
use crate::base::files;
use crate::build::{Assembly, Languages, ProgramKind, ProgramSpec, Role, text_of};
use crate::model::{Example, Examples, ExpectedScore, ExpectedVerdict, Problem, Rule};
use crate::platform::Real;

impl Problem {
    pub fn examples(&self, languages: &Languages) -> Result<Vec<Example>> {
        if let Examples::Listed { examples, .. } = &self.examples {
            return Ok(examples.to_vec());
        }
        let folder = self.folder.as_ref().map(|folder| folder.join("submissions"));
        let Some(folder) = folder.filter(|folder| folder.is_dir()) else { return Ok(Vec::new()) };
        let example = |spec: ProgramSpec| {
            let rules = spec.name.split_once('/').and_then(|(folder, _)| self.rule_of(folder, &spec));
            Example { spec: self.with_grader(spec), rules: rules.into_iter().collect() }
        };
        Ok(ProgramSpec::search(&files::absolute(&folder)?, languages)?.into_iter().map(example).collect())
    }

    fn rule_of(&self, folder: &str, spec: &ProgramSpec) -> Option<Rule> {
        let (rule, score) = match folder {
            _ if self.groups.is_none() => return Rule::of_folder(folder),
            "accepted" => (Rule::of_folder(folder)?, Some(ExpectedScore::Full)),
            "partially_accepted" => {
                (Rule::new(&ExpectedVerdict::ANY, &ExpectedVerdict::ANY, None), Some(ExpectedScore::Partial))
            }
            _ => (Rule::of_folder(folder)?, None),
        };
        Some(Rule { score: spec.path().and_then(|path| stated_score(&text_of(path))).or(score), ..rule })
    }

    /// A solution as it is built: together with the problem's grader, if there is one.
    pub(crate) fn with_grader(&self, spec: ProgramSpec) -> ProgramSpec {
        match &spec.kind {
            ProgramKind::File(path) if !self.grader.is_empty() && path.exists() => {
                let assembly = Assembly { grader: self.grader.clone(), ..Assembly::new(path, Role::Submission) };
                ProgramSpec { kind: ProgramKind::Assembled(Box::new(assembly)), ..spec }
            }
            _ => spec,
        }
    }

    /// The listed examples that are `path`, or lie under it.
    pub(crate) fn examples_at(&self, path: &Path) -> Vec<ProgramSpec> {
        let (Examples::Listed { examples, .. }, Ok(real)) = (&self.examples, path.real()) else {
            return Vec::new();
        };
        let lies_there = |own: &Path| own.starts_with(&real) || own.real().is_ok_and(|own| own == real);
        let specs = examples.iter().map(|example| &example.spec);
        specs.filter(|spec| spec.path().is_some_and(lies_there)).cloned().collect()
    }

    /// A submission as this problem has it built: with its included files, if it has any.
    pub(crate) fn as_submission(&self, spec: ProgramSpec) -> ProgramSpec {
        let spec = ProgramSpec { root: self.root.clone(), ..self.with_grader(spec) };
        let (Examples::Listed { template, .. }, ProgramKind::File(path)) = (&self.examples, &spec.kind) else {
            return spec;
        };
        let is_it = |own: &ProgramSpec| path.is_file() || own.path() == path.real().ok().as_deref();
        let kind = match self.examples_at(path).pop().filter(is_it) {
            Some(own) => own.kind,
            None if template.included.is_none() && !path.is_dir() => return spec,
            None => {
                let assembly = Assembly { path: path.clone(), is_from_outside: true, ..Assembly::clone(template) };
                ProgramKind::Assembled(Box::new(assembly))
            }
        };
        ProgramSpec { kind, ..spec }
    }
}

/// What a comment such as `# score: 30` or `// score: 30..60` says, in the first lines of a source.
fn stated_score(source: &str) -> Option<ExpectedScore> {
    let comments = source.lines().take(5).map(str::trim).filter(|line| line.starts_with(['#', '/', '*']));
    comments.map(str::to_lowercase).find_map(|comment| {
        let rest = comment
            .split_once("score")?
            .1
            .trim_start_matches(['s', ' '])
            .strip_prefix([':', '='])?
            .replace(" to ", "..")
            .replace('–', "..");
        let written = rest.split(|own: char| !own.is_ascii_digit() && !". -".contains(own)).next()?;
        let written = written.trim_end_matches(['.', ' ', '-']).trim_start();
        let (low, high) = written.split_once("..").or(written.split_once('-')).unwrap_or((written, written));
        Some(ExpectedScore::Within(low.trim().parse().ok()?..=high.trim().parse().ok()?))
    })
}
