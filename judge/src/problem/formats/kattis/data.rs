//! The data/ folder: a tree of groups and cases, and the inputs and outputs that test the validators.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use super::settings::{Grading, Settings};
use super::{contents, name_of};
use crate::base::error::{Error, Result, refuse};
use crate::base::files::{self, shown};
use crate::model::{Case, CaseOptions, ValidatorTest};
use crate::platform::Real;

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const DEEPEST: usize = 16;

/// A folder under data/, or data/ itself, whose name is empty.
#[derive(Debug)]
pub(super) struct Group {
    pub name: String,
    pub settings: Settings,
    /// Its own file of settings, if it has one.
    pub file: Option<PathBuf>,
    /// In the order of their names.
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub(super) enum Member {
    Case(Case),
    Group(Box<Group>),
}

impl Group {
    /// Those in its subfolders too.
    pub(super) fn cases(&self) -> Vec<&Case> {
        let nested = self.members.iter().flat_map(|member| match member {
            Member::Case(case) => vec![case],
            Member::Group(group) => group.cases(),
        });
        nested.collect()
    }

    pub(super) fn has_custom_grading(&self) -> bool {
        self.settings.grading == Some(Grading::Custom) || self.groups().any(Self::has_custom_grading)
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Case(_) => None,
            Member::Group(group) => Some(&**group),
        })
    }
}

pub(super) type CaseOptionsByName = BTreeMap<String, CaseOptions>;

pub(super) struct Data {
    /// Holds `sample` and `secret`.
    pub root: Group,
    pub validator_tests: Vec<ValidatorTest>,
    pub options: CaseOptionsByName,
}

impl Data {
    pub(super) fn read(folder: &Path, metadata: &Metadata, warnings: &mut Vec<String>) -> Result<Self> {
        let mut walk = Walk { metadata, warnings, options: BTreeMap::new(), trail: Vec::new() };
        let mut root = walk.group(folder, "", &Settings::default())?;
        let mut validator_tests = Vec::new();
        for group in root.groups() {
            validator_tests
                .extend(group.cases().into_iter().filter_map(|case| validator_test(&group.name, case, metadata)));
        }
        root.members.retain(|member| matches!(member, Member::Group(group) if is_judged(&group.name)));
        Ok(Self { root, validator_tests, options: walk.options })
    }
}

fn is_judged(folder: &str) -> bool {
    ["sample", "secret"].contains(&folder)
}

fn validator_test(folder: &str, case: &Case, metadata: &Metadata) -> Option<ValidatorTest> {
    let beside = |extension| case.input.with_extension(extension);
    let (output, is_valid) = match folder {
        "invalid_input" => (None, false),
        _ if metadata.is_interactive || metadata.is_legacy || metadata.passes.is_some() => return None,
        "invalid_output" => (Some(beside("out")), false),
        "valid_output" => (Some(beside("out")), true),
        _ if beside("out").exists() => (Some(beside("out")), true),
        // What the statement shows as the output has to be a right one.
        "sample" if !beside("ans.statement").exists() => (Some(case.answer.clone()), true),
        _ => return None,
    };
    let is_input_valid = (!is_judged(folder)).then_some(output.is_some());
    Some(ValidatorTest { case: case.clone(), is_input_valid, output: output.map(|path| (path, is_valid)) })
}

struct Walk<'a> {
    metadata: &'a Metadata,
    warnings: &'a mut Vec<String>,
    options: CaseOptionsByName,
    /// The real paths of the folders that are open.
    trail: Vec<PathBuf>,
}

impl Walk<'_> {
    fn group(&mut self, folder: &Path, name: &str, above: &Settings) -> Result<Group> {
        let real = files::absolute(folder)?;
        if self.trail.contains(&real) || self.trail.len() > DEEPEST {
            refuse!("{} leads back into itself, or lies too deep; remove it", shown(folder));
        }
        self.trail.push(real);
        let mut candidates = GROUP_FILES.iter().map(|file| folder.join(file));
        let file = candidates.find(|file| file.symlink_metadata().is_ok());
        let settings = above.below(&file.clone().unwrap_or_else(|| folder.join(GROUP_FILES[0])), self.metadata)?;

        let mut paths = contents(folder, self.warnings)?;
        paths.sort_by_key(|path| if path.is_dir() { name_of(path) } else { files::stem(path) });
        let mut members = Vec::new();
        for path in paths {
            members.extend(self.member(&path, name, &settings)?);
        }
        self.trail.pop();
        Ok(Group { name: name.to_owned(), settings, file, members })
    }

    fn member(&mut self, path: &Path, group: &str, settings: &Settings) -> Result<Option<Member>> {
        let (own, extension) = (name_of(path), files::extension(path));
        let inside = |name: &str| if group.is_empty() { name.to_owned() } else { format!("{group}/{name}") };
        let is_known = is_judged(&own) || ["invalid_input", "invalid_output", "valid_output"].contains(&own.as_str());
        if group.is_empty() && !is_known {
            if path.is_dir() || extension == "in" {
                self.warnings.push(format!("{} is no standard part of data/, so it is left out", shown(path)));
            }
        } else if path.is_dir() && extension == "files" {
            return Err(Error::in_file(path, "cases with files of their own (NAME.files) are not supported"));
        } else if extension == "in" {
            return self.case(path, inside(&files::stem(path)), settings).map(|case| Some(Member::Case(case)));
        } else if path.is_dir() {
            return self.group(path, &inside(&own), settings).map(|group| Some(Member::Group(Box::new(group))));
        } else if !path.exists() && extension.is_empty() {
            refuse!("{} is a link to nowhere, and may stand for a group of cases; fix or remove it", shown(path));
        } else if extension == "ans" && path.with_extension("in").symlink_metadata().is_err() {
            self.warnings.push(format!("{} has no input, so it is left out", shown(path)));
        }
        Ok(None)
    }

    fn case(&mut self, input: &Path, name: String, group: &Settings) -> Result<Case> {
        let answer = input.with_extension("ans");
        let has_answer = answer.symlink_metadata().is_ok();
        if let Some(odd) = [input, &answer].into_iter().take(1 + usize::from(has_answer)).find(|path| !path.is_file()) {
            refuse!("{} is named like a case, but is not a regular file; remove or rename it", shown(odd));
        }
        let own = match self.metadata.is_legacy {
            true => group.clone(),
            false => group.below(&input.with_extension("yaml"), self.metadata)?,
        };
        let options = own.options(self.metadata).map_err(|cause| Error::in_file(input, cause))?;
        self.options.insert(name.clone(), options);
        let is_linked = answer.real().is_ok_and(|real| !real.starts_with(&self.trail[0]));
        Ok(Case { name, input: input.to_owned(), answer, has_answer, is_linked, options: None })
    }
}
