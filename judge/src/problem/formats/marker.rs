//! The lines with which a library's test says what it is judged on, as oj-verify and competitive-verifier read them.

use std::path::Path;
use std::time::Duration;

use crate::base::units::ByteSize;
use crate::build::{Languages, text_of};
use crate::model::{Problem, Tolerance};

const TOOLS: [&str; 4] = ["competitive-verifier:", "verification-helper:", "verify-helper:", "oj-verify:"];
const LIBRARY_CHECKER: &str = ".yosupo.jp/problem/";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    /// The problem at this address.
    Problem(String),
    /// The cases in this folder.
    LocalCases(String),
    /// It takes no input, and passes if it ends well.
    Standalone,
    /// Another tool runs it.
    UnitTest,
    Ignored,
}

#[derive(Clone, Debug)]
pub(super) struct Marker {
    pub subject: Subject,
    tolerance: Option<f64>,
    seconds: Option<f64>,
    megabytes: Option<f64>,
}

impl Marker {
    pub(super) fn of(source: &Path, languages: &Languages) -> Option<Self> {
        languages.of(source).and_then(|_| Self::in_text(&text_of(source)))
    }

    fn in_text(text: &str) -> Option<Self> {
        let text = text.replace("\\\r\n", " ").replace("\\\n", " ");
        let (mut settings, mut depth) = (Vec::new(), 0_usize);
        for line in text.lines().map(str::trim_start).filter(|line| line.starts_with(['#', '/', '-', '*'])) {
            let directive = line.strip_prefix('#').map_or("", str::trim_start);
            depth = (depth + usize::from(directive.starts_with("if")))
                .saturating_sub(directive.starts_with("endif").into());
            let comment = TOOLS.iter().find_map(|tool| line.split_once(tool)).map(|(_, rest)| rest);
            let mut words = comment.or(directive.strip_prefix("define ")).unwrap_or_default().split_whitespace();
            let (name, value) = (words.next().unwrap_or_default(), words.next().unwrap_or_default().trim_matches('"'));
            // Programs have macros of these names for ends of their own.
            let is_macro = matches!(name, "PROBLEM" | "ERROR")
                || (matches!(name, "IGNORE" | "STANDALONE") && depth == 0 && value.len() < 2);
            settings.extend((comment.is_some() || is_macro).then_some((name, value, comment.is_some())));
        }
        let value = |wanted: &str| settings.iter().find(|(name, ..)| *name == wanted).map(|(_, value, _)| *value);
        let address =
            value("PROBLEM").filter(|own| own.starts_with("http")).map(|own| Subject::Problem(own.to_owned()));
        let is_test = address.is_some() || settings.iter().any(|(.., is_comment)| *is_comment);
        let subject = (value("IGNORE").filter(|_| is_test).map(|_| Subject::Ignored))
            .or(value("LOCALCASE").map(|folder| Subject::LocalCases(folder.to_owned())))
            .or(address)
            .or(value("STANDALONE").map(|_| Subject::Standalone))
            .or(value("UNITTEST").map(|_| Subject::UnitTest))?;
        let number = |name| value(name)?.parse().ok().filter(|own: &f64| own.is_finite() && *own > 0.0);
        Some(Self { subject, tolerance: number("ERROR"), seconds: number("TLE"), megabytes: number("MLE") })
    }

    /// The name of its problem, if that is Library Checker's.
    pub(super) fn library_checker_name(&self) -> Option<&str> {
        let Subject::Problem(address) = &self.subject else { return None };
        address.split_once(LIBRARY_CHECKER)?.1.split(['/', '?', '#']).next()
    }

    pub(super) fn apply(&self, problem: &mut Problem) {
        let limits = &mut problem.limits.general;
        limits.time = self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).or(limits.time);
        limits.memory = self.megabytes.map(|size| ByteSize::new((size * f64::from(1 << 20)) as u64)).or(limits.memory);
        problem.comparison.tolerance = self.tolerance.map(|bound| Tolerance { absolute: bound, relative: bound });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_is_told_from_a_programs_own_macros() {
        let problem = || Some(Subject::Problem("https://example.test/1".into()));
        for (text, subject) in [
            ("#define PROBLEM \"https://example.test/1\"\n", problem()),
            ("#define PROBLEM \\\r\n  \"https://example.test/1\"\r\n", problem()),
            ("// competitive-verifier: PROBLEM https://example.test/1", problem()),
            ("# verification-helper: PROBLEM https://example.test/1", problem()),
            ("#define PROBLEM \"https://example.test/1\"\n#ifdef __clang__\n#define IGNORE\n#endif", problem()),
            ("#define PROBLEM \"https://example.test/1\"\n#define IGNORE", Some(Subject::Ignored)),
            ("// competitive-verifier: STANDALONE", Some(Subject::Standalone)),
            ("#define PROBLEM \"cowjump\"\n#define ERROR 1\n#define IGNORE", None),
            ("puts(\"competitive-verifier: STANDALONE\");", None),
        ] {
            assert_eq!(Marker::in_text(text).map(|marker| marker.subject), subject, "{text}");
        }
    }
}
