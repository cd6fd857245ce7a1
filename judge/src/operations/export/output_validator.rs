//! How outputs are judged: by the format's own comparison, or by our checker behind an adapter.

use super::Exporter;
use super::programs::Wrapper;
use crate::base::error::{Result, refuse};
use crate::build::Role;
use crate::model::{Comparison, Mode, Protocol};

const ADAPTER: &str = include_str!("programs/adapter.sh");
const COMPARE: &str = include_str!("programs/compare.py");

impl Exporter<'_> {
    /// Returns whether the problem needs one.
    pub(super) fn write_output_validator(&self) -> Result<bool> {
        let (problem, folder) = (self.problem, self.pick("output_validators/checker", "output_validator"));
        let mut wrapper = Wrapper::new(folder);
        for (spec, role) in [(&problem.checker, Role::Checker), (&problem.interactor, Role::Interactor)] {
            spec.iter().try_for_each(|spec| self.wrap(&mut wrapper, spec, role, &role.to_string()))?;
        }
        let Comparison { mode, tolerance, ignore_case, exact_integers } = problem.comparison;
        let (protocol, own) = match (mode, tolerance) {
            _ if problem.checker.is_some() || problem.interactor.is_some() => (problem.protocol, String::new()),
            (Mode::Unordered, Some(_)) => {
                refuse!("export does not support lines in any order together with a tolerance; use a checker")
            }
            (Mode::Tokens | Mode::Exact, _) if !exact_integers || tolerance.is_none() => return Ok(false),
            _ => {
                self.draft.write(&format!("{folder}/compare.py"), COMPARE)?;
                let mut flags = format!("{mode:?}").to_lowercase();
                flags.extend(ignore_case.then_some(" --ignore-case"));
                flags.extend(exact_integers.then_some(" --exact-integers"));
                flags.extend(tolerance.map(|own| format!(" --tolerance {} {}", own.absolute, own.relative)));
                (Protocol::Testlib, format!("checker() {{ exec python3 \"$here\"/compare.py {flags} \"$@\"; }}\n"))
            }
        };
        let [has_checker, has_interactor] =
            [problem.checker.is_some() || !own.is_empty(), problem.interactor.is_some()];
        let protocol = format!("{protocol:?}").to_lowercase();
        // For a judge that passes on no group's arguments.
        let last = self.cases.last().and_then(|case| case.options.as_ref()).unwrap_or(&problem.options);
        let full = last.full_points.map(|points| points.to_string()).unwrap_or_default();
        let settings =
            format!("protocol={protocol} has_checker={has_checker} has_interactor={has_interactor} full={full}");
        self.finish(&wrapper, &format!("{own}{settings}\n\n{ADAPTER}"))?;
        Ok(true)
    }

    /// What makes the format's default validator compare as the problem does.
    pub(super) fn comparison_flags(&self) -> Vec<String> {
        let Comparison { mode, tolerance, ignore_case, .. } = self.problem.comparison;
        let plain = [("case_sensitive", !ignore_case), ("space_change_sensitive", mode == Mode::Exact)];
        let plain = plain.into_iter().filter(|(_, applies)| *applies).map(|(flag, _)| flag.to_owned());
        let bounds = tolerance.into_iter().flat_map(|own| [("absolute", own.absolute), ("relative", own.relative)]);
        let bounds = bounds.filter(|(_, bound)| *bound > 0.0);
        plain
            .chain(bounds.flat_map(|(kind, bound)| [format!("float_{kind}_tolerance"), format!("{bound:e}")]))
            .collect()
    }
}
