//! What to add to a compiler's words, where the judge knows the way out.

use std::collections::BTreeSet;
use std::path::Path;

use super::source::SourceFile;
use crate::base::files;
use crate::base::text::{plain_name, shell_word};

pub(super) fn on_failure(words: &str, source: &SourceFile, is_contained: bool) -> Vec<String> {
    let has = |part: &str| words.contains(part);
    let mut advice = Vec::new();
    if is_contained && words.to_lowercase().contains("permission denied") {
        advice.push(
            if source.neighbours.exist() {
                "A submission cannot use the files of another. A library's folder goes under `include` in judge.toml, \
                 and --no-sandbox lifts containment."
            } else {
                "A contained compiler reads only the toolchain, and headers or modules that the source names. \
                 --no-sandbox lifts that."
            }
            .into(),
        );
    }
    if words.lines().any(|line| line.contains("fatal error: ") && line.contains("atcoder/")) {
        advice.push(
            "For the AtCoder Library, name the folder that holds atcoder/ in judge.toml, or in the configuration \
             file that `judge doctor` shows:\n  [languages.cpp]\n  include = [\"~/ac-library\"]"
                .into(),
        );
    }
    if has("relocation truncated to fit") {
        advice.push("Its static arrays are too large to link: they take more than 2 GiB.".into());
    }
    advice.extend(missing_crates(words, &source.path));
    advice
}

/// The commands that put a Cargo package around a lone Rust file, which stays where it is.
fn missing_crates(words: &str, source: &Path) -> Option<String> {
    let marks = ["unlinked crate `", "undeclared crate or module `", "missing crate `", "can't find crate for `"];
    let after_mark = words.lines().filter_map(|line| marks.iter().find_map(|mark| line.split_once(mark)));
    let names = after_mark.filter_map(|(_, rest)| rest.split('`').next());
    // Such a path is more likely to lack its `use std::`.
    let is_crate =
        |name: &&str| !["io", "fmt", "cmp", "mem", "iter", "collections", "str", "fs", "env", "ops"].contains(name);
    let published = |name| if name == "ac_library" { "ac-library-rs" } else { name };
    let crates: Vec<String> =
        names.filter(is_crate).map(published).collect::<BTreeSet<_>>().into_iter().map(shell_word).collect();
    let package = files::short(source).with_file_name(format!("{}-crate", plain_name(&files::stem(source))));
    let (package, link) = (shell_word(package), shell_word(Path::new("../..").join(source.file_name()?)));
    (!crates.is_empty()).then(|| {
        format!(
            "A lone file has only the standard library. To use crates, put a Cargo package around it, and judge that:\n  \
             cargo new --vcs none --name main {package} && ln -sf {link} {package}/src/main.rs\n  \
             cargo add --manifest-path {package}/Cargo.toml {}\n  judge test {package}",
            crates.join(" ")
        )
    })
}
