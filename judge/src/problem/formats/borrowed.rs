//! The cases that an editor keeps for a source, in a file of its own: cph's and CompetiTest's. They are only read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::helpers::owner_of;
use crate::base::error::{Error, Result};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;
use crate::build::Cache;
use crate::model::{Case, Lender, Problem};

const LARGEST_FILE: ByteSize = ByteSize::mib(256);
/// A judge with a lower limit counts only what a program takes beyond its runtime.
const LEAST_MEMORY_MIB: f64 = 64.0;

/// An editor's file of cases.
pub(super) struct Kept {
    lender: Lender,
    path: PathBuf,
    /// Whether the folder has those of other sources too.
    pub is_one_of_several: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Cph {
    tests: Vec<Test>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    custom_checker_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Test {
    input: String,
    output: String,
}

/// Lua has one kind of table, which is a list only if it is numbered from 1.
#[derive(Deserialize)]
#[serde(untagged)]
enum Table {
    Numbered(BTreeMap<u64, Test>),
    List(Vec<Option<Test>>),
}

impl Kept {
    /// Those of the program, or else of the one that it is a helper of. After a folder has moved, the newest counts.
    pub(super) fn of(program: &Path) -> Option<Self> {
        let (folder, name) = (files::folder_of(program), program.file_name()?.to_string_lossy());
        let cph = files::entries(&folder.join(".cph")).into_iter().filter_map(|path| {
            let stem = Some(files::stem(&path)).filter(|_| files::extension(&path) == "prob")?;
            let source = stem.strip_prefix('.')?.rsplit_once('_')?.0.to_owned();
            Some((files::stem(Path::new(&source)), source == name, Lender::Cph, path))
        });
        let single = files::entries(folder).into_iter().filter(|path| files::extension(path) == "testcases");
        let all: Vec<_> = cph.chain(single.map(|path| (files::stem(&path), true, Lender::CompetiTest, path))).collect();
        let (own, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|(stem, ..)| *stem == owner_of(program));
        let saved = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        let (.., lender, path) = own.into_iter().max_by_key(|(_, is_exact, _, path)| (*is_exact, saved(path)))?;
        Some(Self { lender, path, is_one_of_several: !others.is_empty() })
    }

    pub(super) fn lend_to(self, problem: &mut Problem) -> Result<()> {
        let (bytes, path) = (files::read(&self.path, LARGEST_FILE)?, &self.path);
        let damaged = |cause: String| Error::in_file(path, format!("its cases cannot be read: {cause}"));
        let (group, tests): (_, Vec<(u64, Test)>) = match self.lender {
            Lender::Cph => {
                let text = files::read_text(path, LARGEST_FILE)?;
                let cph: Cph = serde_json::from_str(&text).map_err(|cause| damaged(cause.to_string()))?;
                cph.set_limits(problem, path);
                ("cph", (1..).zip(cph.tests).collect())
            }
            _ => match rmp_serde::from_slice(&bytes).map_err(|cause| damaged(cause.to_string()))? {
                Table::Numbered(tests) => ("competitest", tests.into_iter().collect()),
                Table::List(tests) => {
                    ("competitest", (1..).zip(tests).filter_map(|(number, test)| Some((number, test?))).collect())
                }
            },
        };
        let tests = tests.iter().map(|(number, test)| (format!("{group}/{number}"), &*test.input, &*test.output));
        lend(problem, (self.lender, self.path), tests)
    }
}

impl Cph {
    fn set_limits(&self, problem: &mut Problem, file: &Path) {
        let limits = &mut problem.limits.general;
        let time = self.time_limit.and_then(|millis| Duration::try_from_secs_f64(millis / 1000.0).ok());
        limits.time = limits.time.or(time.filter(|time| !time.is_zero()));
        let memory = self.memory_limit.filter(|mib| *mib >= LEAST_MEMORY_MIB);
        limits.memory = limits.memory.or(memory.and_then(|mib| format!("{mib}MiB").parse().ok()));
        if let Some(checker) = self.custom_checker_path.as_ref().filter(|path| !path.trim().is_empty()) {
            problem.named_checker = Some(format!("{} names the checker {checker}", shown(file)));
        }
    }
}

/// Gives a problem copies of these cases. Each is a name, an input and an answer, which is empty if there is none.
pub(super) fn lend<'a>(
    problem: &mut Problem,
    lender: (Lender, PathBuf),
    cases: impl Iterator<Item = (String, &'a str, &'a str)>,
) -> Result<()> {
    let cases: Vec<_> =
        cases.filter(|(_, input, answer)| !input.trim().is_empty() || !answer.trim().is_empty()).collect();
    let texts =
        cases.iter().flat_map(|(name, input, answer)| [(format!("{name}.in"), input), (format!("{name}.ans"), answer)]);
    let texts: Vec<_> = texts.collect();
    let files: Vec<_> = texts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
    let folder = Cache::default().unpacked("cases", &files)?;
    let case = |(name, _, answer): &(String, &str, &str)| Case {
        name: name.clone(),
        input: folder.join(format!("{name}.in")),
        answer: folder.join(format!("{name}.ans")),
        has_answer: !answer.trim().is_empty(),
        is_linked: true,
        options: None,
    };
    (problem.borrowed, problem.origin.lender) = (cases.iter().map(case).collect(), Some(lender));
    Ok(())
}
