//! A problem's own submissions, and how it has other people's built.

use std::path::Path;

use crate::base::error::Result;
use crate::base::files;
use crate::build::{Assembly, Languages, ProgramKind, ProgramSpec};
use crate::model::{Example, Examples, Problem, Rule};

impl Problem {
    pub fn examples(&self, languages: &Languages) -> Result<Vec<Example>> {
        if let Examples::Listed { examples, .. } = &self.examples {
            return Ok(examples.to_vec());
        }
        let folder = self.folder.as_ref().map(|folder| folder.join("submissions"));
        let Some(folder) = folder.filter(|folder| folder.is_dir()) else { return Ok(Vec::new()) };
        let example = |spec: ProgramSpec| {
            let rules = spec.name.split_once('/').and_then(|(folder, _)| Rule::of_folder(folder));
            Example { spec, rules: rules.into_iter().collect() }
        };
        Ok(ProgramSpec::search(&files::absolute(&folder)?, languages)?.into_iter().map(example).collect())
    }

    /// The listed examples that are `path`, or lie under it.
    pub(crate) fn examples_at(&self, path: &Path) -> Vec<ProgramSpec> {
        let (Examples::Listed { examples, .. }, Ok(real)) = (&self.examples, path.canonicalize()) else {
            return Vec::new();
        };
        let lies_there = |own: &Path| own.starts_with(&real) || own.canonicalize().is_ok_and(|own| own == real);
        let specs = examples.iter().map(|example| &example.spec);
        specs.filter(|spec| spec.path().is_some_and(lies_there)).cloned().collect()
    }

    /// A submission as this problem has it built: with its included files, if it has any.
    pub(crate) fn as_submission(&self, spec: ProgramSpec) -> ProgramSpec {
        let (Examples::Listed { template, .. }, ProgramKind::File(path)) = (&self.examples, &spec.kind) else {
            return spec;
        };
        let is_it = |own: &ProgramSpec| path.is_file() || own.path() == path.canonicalize().ok().as_deref();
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
