//! A Polygon package's checker, and its solutions with what their tags ask of them.

use super::descriptor::{Asset, Test};
use super::{Package, Read};
use crate::base::glob::Glob;
use crate::build::{ProgramKind, ProgramSpec};
use crate::model::{Case, Comparison, Example, ExpectedScore, ExpectedVerdict, Mode, Rule, Tolerance};

/// What a standard checker compares, for a package that does not have its source.
fn standard(name: &str) -> Option<Comparison> {
    let plain = Comparison::default();
    let within = |absolute, relative| Comparison { tolerance: Some(Tolerance { absolute, relative }), ..plain };
    Some(match name.strip_prefix("std::")?.strip_suffix(".cpp")? {
        "wcmp" | "ncmp" | "icmp" | "hcmp" => plain,
        "lcmp" => Comparison { mode: Mode::LineWords, ..plain },
        "fcmp" => Comparison { mode: Mode::WholeLines, ..plain },
        "yesno" | "nyesno" => Comparison { ignore_case: true, ..plain },
        "rcmp" | "acmp" => within(1.5e-6, 0.0),
        "rncmp" => within(1.5e-5, 0.0),
        "rcmp4" => within(1e-4, 1e-4),
        "rcmp6" | "dcmp" => within(1e-6, 1e-6),
        "rcmp9" => within(1e-9, 1e-9),
        _ => return None,
    })
}

/// `None` for a solution that is not to be judged.
fn rule_of(tag: &str) -> Read<Option<Rule>> {
    use ExpectedVerdict::{Accepted, RuntimeError, TimeLimit, WrongAnswer};
    Ok(match tag {
        "main" | "accepted" => Rule::of_folder("accepted"),
        "wrong-answer" | "presentation-error" => Rule::of_folder("wrong_answer"),
        "time-limit-exceeded" => Rule::of_folder("time_limit_exceeded"),
        "memory-limit-exceeded" | "runtime-error" => Rule::of_folder("run_time_error"),
        "rejected" => Some(Rule::new(&ExpectedVerdict::ANY, &[WrongAnswer, TimeLimit, RuntimeError], None)),
        "time-limit-exceeded-or-accepted" => Some(Rule::new(&[Accepted, TimeLimit], &ExpectedVerdict::ANY, None)),
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            Some(Rule::new(&[Accepted, TimeLimit, RuntimeError], &[TimeLimit, RuntimeError], None))
        }
        // The second is for a solution that makes the checker fail.
        "do-not-run" | "failed" => None,
        _ => return Err(format!("the tag `{tag}` is not supported")),
    })
}

impl Package<'_> {
    pub(super) fn program(&self, Asset { source, .. }: &Asset) -> Read<ProgramSpec> {
        let path = self.path(&source.path)?;
        if !path.is_file() {
            return Err(format!("{} is missing", source.path));
        }
        if self.languages.of(&path).is_none() || ["python.2", "python.pypy2"].contains(&source.compiler.as_str()) {
            return Err(format!("{} is in {}, which is not among the judge's languages", source.path, source.compiler));
        }
        Ok(ProgramSpec::new(&source.path, ProgramKind::File(path), self.root))
    }

    /// One that the package can be judged without costs only a warning.
    pub(super) fn if_it_runs(&mut self, asset: &Asset) -> Option<ProgramSpec> {
        self.program(asset).inspect_err(|cause| self.left_out.push(format!("{cause}, so it is left out"))).ok()
    }

    pub(super) fn checker(&self) -> Read<(Option<ProgramSpec>, Comparison)> {
        let Some(checker) = &self.descriptor.assets.checker else { return Ok((None, Comparison::default())) };
        if let Some(other) = checker.convention.as_deref().filter(|own| *own != "testlib") {
            return Err(format!("checkers of the type `{other}` are not supported"));
        }
        let has_testlib = self.root.join("files/testlib.h").is_file();
        match (self.program(checker), standard(&checker.name)) {
            // That one is the judge's own comparison, which needs no build.
            (Ok(_), Some(plain)) if checker.name == "std::wcmp.cpp" && self.descriptor.assets.interactor.is_none() => {
                Ok((None, plain))
            }
            (Ok(program), standard) if has_testlib || standard.is_none() => Ok((Some(program), Comparison::default())),
            (_, Some(comparison)) if self.descriptor.assets.interactor.is_none() => Ok((None, comparison)),
            (program, _) => program.map(|program| (Some(program), Comparison::default())),
        }
    }

    /// Each with whether it is the main one.
    pub(super) fn solutions(&mut self, tests: &[Test], cases: &[Case]) -> Vec<(Example, bool)> {
        let mut examples = Vec::new();
        for solution in &self.descriptor.assets.solutions.items {
            let rule = rule_of(&solution.tag).unwrap_or_else(|cause| {
                self.left_out.push(format!("{} is left out: {cause}", solution.source.path));
                None
            });
            let Some((mut rule, spec)) = rule.and_then(|rule| Some((rule, self.if_it_runs(solution)?))) else {
                continue;
            };
            rule.score = (rule.permitted == [ExpectedVerdict::Accepted]).then_some(ExpectedScore::Full);
            let mut rules = vec![rule];
            for extra in solution.extra_tags.items.iter().filter(|extra| extra.group.is_some()) {
                let own =
                    tests.iter().zip(cases).filter(|(test, _)| test.group == extra.group).map(|(_, case)| &*case.name);
                let cases = Glob::any_of(&format!("group {}", extra.group.as_deref().unwrap_or_default()), own);
                match rule_of(&extra.tag) {
                    Ok(rule) => rules.extend(rule.map(|rule| Rule { cases: cases.ok(), bound: None, ..rule })),
                    Err(cause) => self.left_out.push(format!("a tag of {} is left out: {cause}", spec.name)),
                }
            }
            examples.push((Example { spec, rules }, solution.tag == "main"));
        }
        examples
    }
}
