//! A C or C++ source with its own headers put in.
//!
//! No condition is worked out, so the result means what the source does under any macros. A header is put in wherever it
//! is included. Only a part that its guard would surely skip there is left out.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::directives::{Line, is_in_name, lines};
use super::{Languages, text_of};
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::platform::Real;

/// In bytes.
const LONGEST: usize = 16 << 20;
/// Where the AtCoder Library may be installed. Most judges lack it.
const SYSTEM: [&str; 2] = ["/usr/local/include", "/usr/include"];

/// The branches of the conditions that a line is under, each by a number of its own.
type Branches = Vec<usize>;

#[derive(Default)]
struct Bundler {
    folders: Vec<PathBuf>,
    text: String,
    branches: Branches,
    branch_count: usize,
    /// Under which branches each guard has been met. That of a file with `#pragma once` is made up.
    guards: HashMap<String, Vec<Branches>>,
    made_up: HashMap<PathBuf, String>,
    /// The macros that have been defined as no guards.
    others: HashSet<String>,
    open_files: Vec<PathBuf>,
}

/// Its headers are looked for beside it, then in `folders`, on its language's search path, and in `root`.
pub(crate) fn bundle(source: &Path, folders: &[PathBuf], root: &Path, languages: &Languages) -> Result<String> {
    let Some((_, language)) = languages.of(source).filter(|(_, language)| language.links_sources) else {
        refuse!("{} is no source in C or C++, and only those are bundled", shown(source));
    };
    let folders = folders.iter().chain(&language.read).cloned().chain([root.to_owned()]).collect();
    let mut bundler = Bundler { folders, ..Bundler::default() };
    files::open(source, crate::base::units::ByteSize::new(LONGEST as u64))?;
    bundler.put(&files::absolute(source)?).map(|()| bundler.text)
}

/// Whether a source includes a header by its path from `root`, and would not find it otherwise.
pub(crate) fn includes_from(source: &Path, root: &Path) -> bool {
    let is_from_root = |(name, _): (&str, bool)| {
        name.contains('.') && root.join(name).is_file() && !files::folder_of(source).join(name).exists()
    };
    text_of(source)
        .lines()
        .filter_map(|line| header_name(line.trim_start().strip_prefix("#include")?))
        .any(is_from_root)
}

/// The name that `text` begins with, and whether it is in quotes.
fn header_name(text: &str) -> Option<(&str, bool)> {
    let (name, _) = text.trim_start().strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    Some((name, text.trim_start().starts_with('"')))
}

fn first_word(text: &str) -> &str {
    text.split(|own| !is_in_name(own)).next().unwrap_or_default()
}

/// If `lines` begin with a guard: its macro, and the position of its `#endif`.
fn guard<'l>(lines: &'l [Line<'_>]) -> Option<(&'l str, usize)> {
    let (kind, condition) = lines[0].directive();
    let mut words = condition.split(|own| !is_in_name(own)).filter(|word| !["", "defined", "not"].contains(word));
    let name = words.next().filter(|_| words.next().is_none())?;
    let is_negated = kind == "ifndef" || (kind == "if" && (condition.starts_with('!') || condition.starts_with("not")));
    let mut rest = lines.iter().enumerate().skip(1).filter(|(_, line)| !line.is_blank());
    // `#ifdef X`, `#else` says the same.
    if !is_negated && rest.next()?.1.directive().0 != "else" {
        return None;
    }
    let (mut depth, mut is_defined) = (0, false);
    for (at, line) in rest {
        match line.directive() {
            ("if" | "ifdef" | "ifndef", _) => depth += 1,
            ("endif", _) if depth == 0 => return is_defined.then_some((name, at)),
            ("endif", _) => depth -= 1,
            (other, _) if depth == 0 && other.starts_with("el") => return None,
            // `#if !X` skips only if X is not 0.
            ("define", rest) if depth == 0 && first_word(rest) == name => {
                is_defined = kind != "if" || condition.contains("defined") || rest[name.len()..].trim() == "1";
            }
            _ => {}
        }
    }
    None
}

impl Bundler {
    /// The real path of a header that a judge would not have.
    fn find(&self, from: &Path, (name, is_quoted): (&str, bool)) -> Option<PathBuf> {
        // A program named `map` is not <map>, and a copy of bits/stdc++.h only stands in for the judge's.
        let is_standard = !is_quoted && !name.contains(['.', '/']) || name.starts_with("bits/");
        let system = SYSTEM.iter().filter(|_| name.starts_with("atcoder/")).map(Path::new);
        let folders =
            is_quoted.then(|| files::folder_of(from)).into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        folders
            .chain(system)
            .filter(|_| !is_standard)
            .map(|folder| folder.join(name))
            .find(|path| path.is_file())?
            .real()
            .ok()
    }

    /// Notes that a guard is met here, and says whether it surely has been before.
    fn meets_again(&mut self, guard: &str) -> bool {
        let earlier = self.guards.entry(guard.to_owned()).or_default();
        let is_sure = earlier.iter().any(|branches| self.branches.starts_with(branches));
        earlier.extend((!is_sure).then(|| self.branches.clone()));
        is_sure
    }

    fn open_branch(&mut self) {
        self.branch_count += 1;
        self.branches.push(self.branch_count);
    }

    fn put(&mut self, path: &Path) -> Result<()> {
        let text = text_of(path).replace("\r\n", "\n");
        let (lines, start) = (lines(&text), self.text.len());
        let mut made_up = None;
        if lines.iter().any(|line| line.directive() == ("pragma", "once")) {
            let (number, was_met) = (self.made_up.len() + 1, self.made_up.contains_key(path));
            let name =
                self.made_up.entry(path.to_owned()).or_insert_with(|| format!("BUNDLED_HEADER_{number}")).clone();
            if self.meets_again(&name) {
                return Ok(());
            }
            made_up = (was_met || !self.branches.is_empty()).then_some(name);
        }
        // Headers that include each other have a guard of some kind, which has ended it by now.
        if self.open_files.iter().filter(|own| *own == path).count() > 1 {
            return Ok(());
        } else if start > LONGEST {
            refuse!("the bundle grows past {} MiB at {}; give that an include guard", LONGEST >> 20, shown(path));
        }
        self.open_files.push(path.to_owned());
        self.text.extend(made_up.iter().map(|name| format!("#ifndef {name}\n#define {name}\n")));
        let has_code = self.put_lines(path, &lines)?;
        self.text.extend(made_up.map(|_| "#endif\n"));
        self.text.truncate(if has_code || self.open_files.len() == 1 { usize::MAX } else { start });
        self.open_files.pop();
        Ok(())
    }

    /// Returns whether more than comments was put in.
    fn put_lines(&mut self, path: &Path, lines: &[Line<'_>]) -> Result<bool> {
        // For each condition that is open, whether it has a branch. A guard needs none: what it holds is there afterwards.
        let (mut conditions, mut has_code, mut next) = (Vec::new(), false, 0);
        while let Some(line) = lines.get(next) {
            let (at, before) = (next, self.text.len());
            next += 1;
            match line.directive() {
                ("pragma", "once") => continue,
                ("include", rest) if let Some(header) = header_name(rest).and_then(|name| self.find(path, name)) => {
                    self.put(&header)?;
                    has_code |= self.text.len() > before;
                    continue;
                }
                ("if" | "ifdef" | "ifndef", _) => {
                    let guard = guard(&lines[at..]).filter(|(name, _)| !self.others.contains(*name));
                    if let Some((_, end)) = guard.filter(|(name, _)| self.meets_again(name)) {
                        next = at + end + 1;
                        continue;
                    }
                    conditions.push(guard.is_none());
                    guard.is_none().then(|| self.open_branch());
                }
                ("else" | "elif" | "elifdef" | "elifndef", _) if conditions.last() == Some(&true) => {
                    self.branches.pop();
                    self.open_branch();
                }
                ("endif", _) if conditions.pop() == Some(true) => _ = self.branches.pop(),
                ("define", rest) if !self.guards.contains_key(first_word(rest)) => {
                    _ = self.others.insert(first_word(rest).to_owned())
                }
                ("undef", rest) => _ = self.guards.remove(first_word(rest)),
                _ => {}
            }
            let is_condition = matches!(line.directive().0, "if" | "elif");
            self.text += &if is_condition { self.with_headers_found(path, line.text) } else { line.text.to_owned() };
            self.text.push('\n');
            has_code |= !line.is_blank();
        }
        Ok(has_code)
    }

    /// A header that is put in will not be there to be found.
    fn with_headers_found(&self, path: &Path, condition: &str) -> String {
        let mut parts = condition.split("__has_include");
        let first = parts.next().unwrap_or_default().to_owned();
        let settled = |part: &str| {
            let (argument, rest) = part.trim_start().strip_prefix('(')?.split_once(')')?;
            self.find(path, header_name(argument)?).map(|_| format!("1{rest}"))
        };
        parts.fold(first, |text, part| text + &settled(part).unwrap_or_else(|| format!("__has_include{part}")))
    }
}
