//! What other judges keep beside their cases. It is used or refused, so that no problem is judged in part.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::helpers::is_helper;
use crate::base::error::Result;
use crate::base::files::{self, shown};
use crate::build::{Languages, ProgramSpec, text_of};
use crate::model::{Case, Problem};
use crate::platform::Real;
use crate::problem::store::LARGEST_DOCUMENT;

/// The files that hold limits, a checker or points in a format that is not read.
const SETTINGS: [(&str, &str); 14] = [
    ("task.yaml", "CMS"),
    ("init.yml", "DMOJ"),
    ("problem.conf", "UOJ"),
    ("data.yml", "SYZOJ"),
    ("config.yaml", "Hydro"),
    ("config.yml", "Luogu or SIO2"),
    ("problem.json", "another judge"),
    ("problem.xml", "another judge"),
    ("problem.yml", "another judge"),
    ("problem.toml", "another judge"),
    ("task.toml", "another judge"),
    ("task.json", "another judge"),
    ("domjudge-problem.ini", "DOMjudge"),
    (".timelimit", "DOMjudge"),
];
/// Any project may have a file of these names. A judge's speaks of limits or of cases.
const COMMON_NAMES: [&str; 4] = ["config", "data", "task.toml", "task.json"];
const JUDGES_WORDS: [&str; 6] = ["time", "memory", "checker", "subtask", "score", ".in"];

/// The names that each kind of judging program has, and its flag.
const JUDGES: [(&[&str], &str); 2] = [
    (&["checker", "check", "chk", "spj", "correttore", "output_validator", "output_validators"], "--checker"),
    (&["interactor", "manager"], "--interactor"),
];

/// How sources, less their spaces, get at their arguments.
const ARGUMENTS: [&str; 5] = ["argv", "args", "testlib", "char*", "Args"];

/// Takes the time limit and the checker of a problem of Library Checker.
pub(super) fn read_info(problem: &mut Problem, folder: &Path) -> Result<()> {
    let (info, checker) = (folder.join("info.toml"), folder.join("checker.cpp"));
    if !info.is_file() {
        return Ok(());
    }
    let info: toml::Table = files::read_text(&info, LARGEST_DOCUMENT)?.parse().unwrap_or_default();
    let seconds = info.get("timelimit").and_then(|limit| limit.as_float().or(limit.as_integer().map(|own| own as f64)));
    if let Some(limit) = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
        problem.limits.general.time = Some(limit);
        problem.checker = checker.is_file().then(|| ProgramSpec::parse(checker.as_os_str(), Path::new(".")));
    }
    Ok(())
}

/// In a repository, where no flag could name each problem's: takes the checker or the interactor that lies in its folder,
/// beside its cases, or beside its program. Nobody has named it, so it is contained.
pub(super) fn adopt_judges(problem: &mut Problem, (cases, beside): (&[Case], &Path), languages: &Languages) {
    let of_cases = files::common_folder(cases.iter().map(|case| &*case.input));
    let is_inside = |own: &&Path| {
        problem
            .folder
            .iter()
            .any(|folder| folder.real().is_ok_and(|it| files::absolute(own).is_ok_and(|own| own.starts_with(it))))
    };
    let folders = problem.folder.as_deref().into_iter().chain(of_cases).chain(Some(beside).filter(is_inside));
    let entries = folders.flat_map(files::entries).filter(|path| !files::is_hidden(path) && !is_helper(path));
    for (path, flag) in Vec::from_iter(entries.filter_map(|path| judging_program(&path, languages))) {
        let part = if flag == JUDGES[0].1 { &mut problem.checker } else { &mut problem.interactor };
        if part.is_none() {
            *part = Some(ProgramSpec {
                is_contained: true,
                ..ProgramSpec::parse(files::short(&path).as_os_str(), Path::new("."))
            });
            problem.origin.helpers.push(path);
        }
    }
}

/// Whether a folder has settings of its own, which makes its cases one problem's.
pub(super) fn has_settings(folder: &Path) -> bool {
    folder.join("info.toml").is_file() || settings_in(folder).is_some()
}

/// Why the problem cannot be judged as it is: something in its folder says how, and nothing stands in for that.
pub(super) fn unused_part(problem: &Problem, languages: &Languages) -> Option<String> {
    let folders = if problem.is_package() { Vec::new() } else { problem.own_folders() };
    let says_how = problem.checker.is_some() || problem.interactor.is_some() || problem.comparison_is_fixed;
    let has_limit = problem.limits.from_flags.time.or(problem.limits.general.time).is_some();
    if let Some((path, judge)) = folders.iter().filter(|_| !says_how || !has_limit).find_map(|own| settings_in(own)) {
        return Some(format!(
            "{} holds settings for {judge}, which are not read. To judge the cases without them, \
             pass --time-limit, and --checker or --compare tokens.",
            shown(&path)
        ));
    }
    if let Some(named) = problem.named_checker.as_ref().filter(|_| !says_how) {
        return Some(format!(
            "{named}, which is not used. `judge stub checker` starts another; or pass --compare tokens."
        ));
    }
    let is_used = |path: &Path| {
        let programs = [&problem.reference, &problem.generator].into_iter().flatten().chain(&problem.validators);
        programs.filter_map(ProgramSpec::path).any(|own| own.real().ok() == path.real().ok())
    };
    let entries = folders.iter().filter(|_| !says_how).flat_map(|folder| files::entries(folder));
    let mut entries = entries.filter(|path| !files::is_hidden(path));
    let (path, flag) = entries
        .find_map(|path| judging_program(&path, languages).filter(|(own, _)| !is_used(own) && !is_helper(own)))?;
    Some(format!(
        "{0} lies beside the cases, and is not used. Pass {flag} {0}, or --compare tokens to judge without it.",
        shown(&path)
    ))
}

fn settings_in(folder: &Path) -> Option<(PathBuf, &'static str)> {
    SETTINGS.into_iter().find_map(|(name, judge)| {
        let path = Some(folder.join(name)).filter(|path| path.is_file())?;
        let is_common = COMMON_NAMES.iter().any(|common| name.starts_with(common));
        let text = if is_common { text_of(&path).to_lowercase() } else { String::new() };
        (!is_common || JUDGES_WORDS.iter().filter(|word| text.contains(*word)).count() > 1).then_some((path, judge))
    })
}

/// The program that `path` is or holds, if it is named like a judge's. In the current folder people also keep
/// their own scripts under such names, which take no arguments.
fn judging_program(path: &Path, languages: &Languages) -> Option<(PathBuf, &'static str)> {
    let stem = files::stem(path).to_lowercase();
    let (_, flag) = JUDGES.into_iter().find(|(names, _)| {
        stem.split(['-', '_', '.'])
            .chain([&*stem])
            .any(|word| names.contains(&word) && (word == stem || word.len() > "check".len()))
    })?;
    let is_judge = |file: &PathBuf| match languages.of(file) {
        Some(_) if file.with_extension("in").exists() => false,
        Some(_) if files::folder_of(path) != Path::new(".") => true,
        Some(_) => ARGUMENTS.iter().any(|word| text_of(file).replace(' ', "").contains(word)),
        None => file.is_file() && files::extension(file).is_empty() && files::is_executable(file),
    };
    let inside = files::entries(path).into_iter().flat_map(|inner| [files::entries(&inner), vec![inner]].concat());
    [path.to_owned()].into_iter().chain(inside).find(is_judge).map(|program| (program, flag))
}
