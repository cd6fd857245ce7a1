//! Mutants: edited copies of a program, built many at once and run on inputs that have answers.
//! `fix` looks among them for one that passes, and `verify --mutate` for those that should not.

mod batch;
mod hints;
mod runner;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tempfile::TempDir;

pub(crate) use self::batch::{Batch, Wave, Way};
pub(crate) use self::hints::hints;
pub(crate) use self::runner::{Behaviour, MutantRunner};
use crate::base::error::Result;
use crate::base::files;
use crate::build::{Build, Profile, Program, ProgramKind, ProgramSpec, Secrets, Variant, text_of};
use crate::check::{CaseRunner, ProblemTools};
use crate::explain::edit::{Counts, Edit, Syntax, Tree, counting_source, read_counts};
use crate::model::{CaseData, Patch, QuotedLine, Uneditable, Verdict};
use crate::sandbox::Limits;

/// A program whose source can be edited. Its mutants are contained like any submission.
pub(crate) struct Subject<'a> {
    pub tools: &'a ProblemTools<'a>,
    pub path: &'a Path,
    pub tree: Tree,
    spec: &'a ProgramSpec,
    secrets: &'a Secrets,
    /// Holds the builds, which no later call would use.
    scratch: TempDir,
    /// The headers or modules that it may use, each with its text. They are not edited.
    siblings: Vec<(PathBuf, String)>,
    /// Set once it has been seen to end a warm runner, and to work without one.
    runs_cold: AtomicBool,
}

impl<'a> Subject<'a> {
    /// `program` is what `spec` was built into.
    pub(crate) fn of(
        tools: &'a ProblemTools<'a>,
        (spec, secrets): (&'a ProgramSpec, &'a Secrets),
        program: &Program,
    ) -> Result<std::result::Result<Self, Uneditable>> {
        let (text, builder) = (program.source_text(), &tools.context.builder);
        let Some(path) = spec.path().filter(|path| !text.is_empty() && builder.languages().of(path).is_some()) else {
            return Ok(Err(Uneditable::NoSource));
        };
        Ok(match program.language.as_deref().and_then(Syntax::of) {
            _ if matches!(&spec.kind, ProgramKind::Assembled(assembly) if assembly.is_joined()) => {
                Err(Uneditable::Joined)
            }
            None => {
                Err(Uneditable::Language(builder.language_of(program).map(|row| row.title.clone()).unwrap_or_default()))
            }
            Some(_) if text.len() > Tree::LONGEST => Err(Uneditable::TooLong),
            Some(syntax) => {
                let siblings: Vec<_> = program.files.iter().skip(1).map(|file| (file.clone(), text_of(file))).collect();
                let tree = Tree::with_headers(syntax, text, siblings.iter().map(|(_, text)| text.as_str()));
                let (scratch, runs_cold) = (builder.temporary_cache()?, AtomicBool::new(false));
                Ok(Self { tools, path, tree, spec, secrets, scratch, siblings, runs_cold })
            }
        })
    }

    /// The same program with another source.
    pub(crate) fn with_text(&self, text: &str) -> Result<Self> {
        let scratch = self.tools.context.builder.temporary_cache()?;
        let tree = Tree::with_headers(self.tree.syntax, text, self.siblings.iter().map(|(_, text)| text.as_str()));
        Ok(Self { tree, scratch, siblings: self.siblings.clone(), runs_cold: AtomicBool::new(false), ..*self })
    }

    /// A file of the program's own that has code which it uses.
    pub(crate) fn other_file(&self) -> Option<&Path> {
        let is_used = |(file, text): &&(PathBuf, String)| self.tree.borrows_from(&files::stem(file), text);
        self.siblings.iter().find(is_used).map(|(file, _)| file.as_path())
    }

    pub(crate) fn quoted(&self, line: usize) -> QuotedLine {
        QuotedLine { file: self.path.to_owned(), line, text: self.tree.line(line).to_owned() }
    }

    pub(crate) fn patch(&self, edit: &Edit) -> Patch {
        let before = self.tree.text();
        Patch {
            file: self.path.to_owned(),
            before: before.to_owned(),
            after: edit.apply(before),
            line: edit.line,
            operator: edit.operator,
            edits: 1,
        }
    }

    /// Builds `text` as if it were saved in the place of the source.
    pub(crate) fn build(&self, text: &str, profile: Profile) -> Result<Build> {
        let ProblemTools { context, problem, .. } = self.tools;
        let kind = ProgramKind::InMemory { path: self.path.to_owned(), text: text.into() };
        let variant = Variant { profile, scratch: Some(self.scratch.path().to_owned()), ..context.variant.clone() };
        context.builder.submission(&ProgramSpec { kind, ..self.spec.clone() }, &variant, self.secrets, &problem.files)
    }

    /// How often each line runs on an input in the first `time`, and whether the run was over by then.
    pub(crate) fn count(&self, data: &CaseData, time: Duration) -> Result<Option<(Counts, bool)>> {
        let Build::Ready(program) = self.build(&counting_source(&self.tree), Profile::Mutants)? else {
            return Ok(None);
        };
        let limits = Limits { time, ..self.tools.limits_for(&program) };
        let judgement = CaseRunner::with_limits(self.tools, &program, limits).judge_once(data)?;
        let stderr = judgement.whole_stderr.slice(0, 1 << 20).unwrap_or_default();
        let counts = read_counts(&String::from_utf8_lossy(&stderr));
        Ok((!counts.is_empty()).then_some((counts, judgement.verdict != Verdict::TimeLimit)))
    }
}
