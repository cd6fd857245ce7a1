//! Which cases are whose, in a repository of many solutions. It goes by the paths alone.
//!
//! A case's *home* is the nearest folder above it that holds a source. There it belongs to the sources that it is named
//! after. One that is named after none belongs to all of the home's sources, if they can be of one problem.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::round::{is_named_after, letter_of};
use crate::base::files;

/// Folders of these names hold a part of a problem, or of a repository, and are no problem themselves.
#[rustfmt::skip]
const CASE_PLACES: &[&str] = &[
    "cases", "data", "examples", "found", "in", "input", "inputs", "io", "sample", "samples", "secret", "test",
    "test_cases", "test-cases", "testcase", "testcases", "testdata", "tests",
];
/// Nor do these name a problem, as a source or as its folder.
#[rustfmt::skip]
const SOURCE_PLACES: &[&str] = &[
    "ac", "accepted", "answer", "bin", "c", "c++", "code", "cpp", "go", "index", "java", "js", "kotlin", "main",
    "problems", "program", "py", "python", "rust", "sol", "solution", "solutions", "solve", "source", "src",
];

/// One source's cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Own {
    pub cases: Vec<usize>,
    pub home: PathBuf,
    /// Whether the home has other problems too.
    pub is_one_of_several: bool,
    /// Its problem's, such as `a` for `a-slow.cpp`.
    pub name: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct Pairing {
    /// For each source.
    pub own: Vec<Own>,
    /// The cases whose home is the top folder, and that are named after no source. Scratch files are not among them.
    pub loose: Vec<usize>,
}

/// The folder that a case's input lies in, or above if that only holds cases.
pub(super) fn folder_of_problem(case: &Path) -> &Path {
    let is_problem = |folder: &&Path| !CASE_PLACES.contains(&files::stem(folder).to_lowercase().as_str());
    case.ancestors().skip(1).find(is_problem).unwrap_or(case)
}

fn is_place(name: &str) -> bool {
    CASE_PLACES.contains(&name) || SOURCE_PLACES.contains(&name)
}

/// In lower case, and the last without its extension.
fn names(path: &Path) -> Vec<String> {
    let folders = path.parent().into_iter().flatten().map(|name| name.to_string_lossy().to_lowercase());
    folders.chain([files::stem(path).to_lowercase()]).collect()
}

/// A lone `input.txt` is where somebody pastes whatever they are working on.
fn is_scratch(case: &Path) -> bool {
    case.iter().count() == 1 && ["in", "inp", "input"].contains(&files::stem(case).to_lowercase().as_str())
}

impl Pairing {
    /// All paths start from the top folder. Those of `cases` are their inputs.
    pub(super) fn of(sources: &[&Path], cases: &[&Path]) -> Self {
        let mut under: HashMap<&Path, Vec<usize>> = HashMap::new();
        for (source, path) in sources.iter().enumerate() {
            path.ancestors().skip(1).for_each(|folder| under.entry(folder).or_default().push(source));
        }
        let is_home = |folder: &&Path| {
            under.contains_key(folder) && !CASE_PLACES.contains(&files::stem(folder).to_lowercase().as_str())
        };
        let mut by_home: BTreeMap<&Path, Vec<usize>> = BTreeMap::new();
        for (case, path) in cases.iter().enumerate() {
            path.ancestors()
                .skip(1)
                .find(is_home)
                .into_iter()
                .for_each(|home| by_home.entry(home).or_default().push(case));
        }
        let mut pairing = Self { own: vec![Own::default(); sources.len()], loose: Vec::new() };
        // The deepest first.
        for (home, own) in by_home.into_iter().rev() {
            let inside = |paths: &[&Path], at: &usize| (*at, paths[*at].strip_prefix(home).unwrap_or(home).to_owned());
            let sources = Vec::from_iter(under[home].iter().map(|at| inside(sources, at)));
            pairing.share_out(home, &Home::new(&sources), own.iter().map(|at| inside(cases, at)));
        }
        pairing.own.iter_mut().for_each(|own| own.cases.sort_unstable());
        pairing
    }

    fn share_out(&mut self, place: &Path, home: &Home, cases: impl Iterator<Item = (usize, PathBuf)>) {
        let (mut named, mut loose, mut with_cases) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (case, path) in cases {
            match home.owners(&names(&path)) {
                Some(owners) => {
                    with_cases.insert(home.sources[owners[0]].problem.as_deref());
                    named.push((case, owners));
                }
                None => loose.push((case, is_scratch(&path))),
            }
        }
        let (waiting, served): (Vec<&Source>, Vec<_>) =
            home.sources.iter().partition(|own| self.own[own.at].cases.is_empty());
        let problems: BTreeSet<_> = waiting.iter().filter_map(|source| source.problem.as_deref()).collect();
        let letters: BTreeSet<_> = problems.iter().filter_map(|name| letter_of(name.rsplit('/').next()?)).collect();
        let numbered = problems.iter().filter(|name| name.contains(|own: char| own.is_ascii_digit())).count();
        let are_scratch = loose.iter().all(|(_, is_scratch)| *is_scratch);
        let is_one_problem = served.is_empty()
            && (problems.len() < 2 || (named.is_empty() && !are_scratch && letters.len().max(numbered) < 2));
        let mut give = |source: &Source, case: usize| {
            let own = &mut self.own[source.at];
            own.cases.push(case);
            own.name = source.problem.as_deref().and_then(|whole| whole.rsplit('/').next()).map(str::to_owned);
            (own.home, own.is_one_of_several) = (place.to_owned(), !is_one_problem);
        };
        if is_one_problem {
            let all = || named.iter().map(|(case, _)| *case).chain(loose.iter().map(|(case, _)| *case));
            waiting.iter().for_each(|source| all().for_each(|case| give(source, case)));
        } else {
            named.iter().for_each(|(case, owners)| owners.iter().for_each(|&owner| give(&home.sources[owner], *case)));
            // A source that lies alone among the folders of other problems has the cases beside it.
            let beside = Vec::from_iter(waiting.iter().filter(|source| source.is_beside));
            if let [only] = &beside[..]
                && !with_cases.contains(&only.problem.as_deref())
            {
                loose.iter().for_each(|(case, _)| give(only, *case));
            }
        }
        if place.as_os_str().is_empty() {
            self.loose = loose.into_iter().filter(|(_, is_scratch)| !is_scratch).map(|(case, _)| case).collect();
        }
    }
}

/// The sources under one folder.
struct Home {
    sources: Vec<Source>,
    by_name: HashMap<String, Vec<usize>>,
}

struct Source {
    at: usize,
    /// Those on its path that could name a problem. A variant such as `a2` or `a-slow` also has that of `a`.
    names: Vec<String>,
    /// All of them as one, less the variant's own. There is none for `main.cpp`.
    problem: Option<String>,
    /// Whether it lies in the home itself.
    is_beside: bool,
}

impl Home {
    fn new(paths: &[(usize, PathBuf)]) -> Self {
        let all: HashSet<Vec<String>> = paths.iter().map(|(_, path)| names(path)).collect();
        let source = |(at, path): &(usize, PathBuf)| {
            let mut names = names(path);
            let (stem, is_beside) = (names.pop().unwrap_or_default(), names.is_empty());
            let is_base = |base: &&str| {
                let is_further_number =
                    base.ends_with(|own: char| own.is_ascii_digit()) && !begins_with_word(&stem, base);
                is_named_after(&stem, base)
                    && !is_further_number
                    && all.contains(&[&names[..], &[(*base).to_owned()]].concat())
            };
            let base =
                stem.char_indices().skip(1).map(|(end, _)| &stem[..end]).find(is_base).unwrap_or(&stem).to_owned();
            // Beside a.cpp and b.cpp, c.cpp is a problem and no language.
            names.retain(|name| !is_place(name) || (name == "c" && path.extension().is_none_or(|own| own != "c")));
            let is_problem = !is_place(&base) || base == "c";
            names.extend(is_problem.then(|| base.clone()));
            let problem = Some(names.join("/")).filter(|own| !own.is_empty());
            names.extend((is_problem && stem != base).then_some(stem));
            Source { at: *at, names, problem, is_beside }
        };
        let (sources, mut by_name) = (Vec::from_iter(paths.iter().map(source)), HashMap::<String, Vec<usize>>::new());
        for (place, source) in sources.iter().enumerate() {
            source.names.iter().for_each(|name| by_name.entry(name.clone()).or_default().push(place));
        }
        Self { sources, by_name }
    }

    /// The longest name of a source that `name` begins with. Only a file's name may go on with a number, as `a1.in` does.
    fn source_name<'n>(&self, name: &'n str, is_file: bool) -> Option<&'n str> {
        let fits = |start: &&str| match start.ends_with(|own: char| own.is_ascii_digit()) {
            // 1.in is the first case of anything.
            true => begins_with_word(name, start) && !(is_file && start.parse::<u8>().is_ok_and(|number| number < 100)),
            false => begins_with_word(name, start) || (is_file && is_named_after(name, start)),
        };
        let starts = name.char_indices().rev().map(|(at, last)| &name[..at + last.len_utf8()]);
        starts.filter(|start| self.by_name.contains_key(*start)).find(fits)
    }

    /// The sources that a case with these names on its path is named after, which are of one problem.
    fn owners(&self, path: &[String]) -> Option<Vec<usize>> {
        let matched = Vec::from_iter((1..).zip(path).map(|(depth, name)| self.source_name(name, depth == path.len())));
        let rarest = matched.iter().flatten().min_by_key(|name| self.by_name[**name].len())?;
        let fit = |source: &Source| {
            let has = |name: &Option<&str>| name.is_some_and(|name| source.names.iter().any(|own| own == name));
            let last = matched.iter().rposition(has)?;
            // tests/abc101/a is not of abc100/a.cpp, and tests/abc100/b1.in is not either.
            let is_other = |(name, matched): (&String, &Option<&str>)| {
                !has(matched) && name.contains(|own: char| own.is_ascii_digit())
            };
            let letter = source.problem.as_deref().and_then(|own| letter_of(own.rsplit('/').next()?));
            let is_other_letter =
                |name: &String| letter.is_some() && letter_of(name).is_some_and(|own| Some(own) != letter);
            let is_wrong = path.iter().zip(&matched).take(last).any(is_other)
                || path[last + 1..].iter().take(1).any(is_other_letter);
            (!is_wrong).then(|| matched.iter().filter(|name| has(name)).count())
        };
        let fits = Vec::from_iter(self.by_name[*rarest].iter().filter_map(|&at| Some((fit(&self.sources[at])?, at))));
        let best = fits.iter().map(|(fit, _)| *fit).max()?;
        let mut owners = Vec::from_iter(fits.into_iter().filter(|(fit, _)| *fit == best).map(|(_, at)| at));
        owners.dedup();
        // tests/a/ may be of abc100/a.cpp or of abc101/a.cpp.
        let folders = |at: &usize| {
            let names = self.sources[*at].names.iter().take_while(|own| !matched.contains(&Some(own.as_str())));
            Vec::from_iter(names.filter(|own| own.contains(|own: char| own.is_ascii_digit())))
        };
        owners.iter().all(|other| folders(other) == folders(&owners[0])).then_some(owners)
    }
}

/// Whether `name` is `start`, perhaps with more after a separator.
fn begins_with_word(name: &str, start: &str) -> bool {
    name.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '_', '.', ' ']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_source_gets_its_own_cases_in_the_layouts_that_repositories_have() {
        // Each source is followed by the positions of its cases.
        for (sources, cases) in [
            ("x/main.cpp:01 y/main.cpp:2 z/main.cpp:", "x/test/sample-1.in x/test/sample-2.in y/test/sample-1.in"),
            ("x/sol.py:0 x/fast.cpp:0 y/y.py:1", "x/1.in y/input.txt"),
            ("r1/a.cpp:01 r1/a2.cpp:01 r1/b.cpp:2 r1/c.cpp: r2/c.cpp:4", "r1/a1.in r1/a3.in r1/b1.in r1/d1.in r2/c.in"),
            ("100.cpp:0 1000.cpp:1 1001.py:", "100.in 1000-1.in 1002.in"),
            ("src/p1.cpp:0 src/p10.cpp:1 src/p2.cpp:", "tests/p1/1.in tests/p10/1.in tests/p11/1.in"),
            ("src/r1/a.cpp:0 src/r1/b.cpp: src/r2/a.cpp:1", "io/r1/a/1.in io/r2/a1.in io/r3/a/1.in io/r1/c/1.in"),
            ("x/src/Main.java:0 y/cpp/main.cpp:1 y/python/main.py:1", "x/tests/1.in y/data/secret/1.in"),
            ("x/solutions/dp.cpp:0 x/solutions/greedy.py:0 y/solutions/dp.cpp:1", "x/tests/1.in y/tests/1.in"),
            ("r/src/bin/a.rs:0 r/src/bin/b.rs:1", "r/testcases/a/in/1.txt r/testcases/b/in/1.txt"),
            ("cpp/cow.cpp:0 python/cow.py:0 cpp/barn.cpp:1", "data/cow/1.in data/barn.in"),
            ("r/a.cpp:0 r/b.cpp:1", "r/a_input0.txt r/b_input0.txt"),
            ("r/lis.cpp: r/knapsack.cpp: s/main.cpp:1", "r/input.txt s/input.txt"),
            ("r/a.cpp: r/b.cpp: main.cpp:1", "r/1.in 1.in"),
            ("r1/a.cpp: r2/a.cpp:", "tests/a/1.in"),
            ("sum/sum.cpp:01 sum/main.py:01", "sum/sum1.in sum/2.in"),
            ("tests/x/main.cpp:0 tests/y/main.cpp:1", "tests/x/1.in tests/y/1.in"),
        ] {
            let (paths, wanted): (Vec<_>, Vec<_>) = sources.split(' ').map(|own| own.split_once(':').unwrap()).unzip();
            let pairing = Pairing::of(
                &Vec::from_iter(paths.iter().map(Path::new)),
                &Vec::from_iter(cases.split(' ').map(Path::new)),
            );
            let got = pairing.own.iter().map(|own| String::from_iter(own.cases.iter().map(ToString::to_string)));
            assert_eq!(Vec::from_iter(got), wanted, "{sources} with {cases}");
        }
    }
}
