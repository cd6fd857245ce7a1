//! data/: the cases, their groups, and what each group scores.

use std::collections::{BTreeSet, HashMap};

use super::{Exported, Exporter, FormatVersion, allowed_name, quoted};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files;
use crate::base::text::shell_word;
use crate::build::{ProgramSpec, text_of};
use crate::model::{Case, CaseOptions, Combine, ExportGap, ROUNDING, TestGroup};
use crate::problem::store::read_raw;

/// A folder under data/.
#[derive(Default)]
struct Folder<'a> {
    path: String,
    cases: Vec<&'a Case>,
    /// The lines of its file of settings, but for the validators' arguments.
    settings: Vec<String>,
    input_args: Vec<String>,
    output_args: Vec<String>,
}

impl<'a> Exporter<'a> {
    /// `sources` gets each case under its name in the package.
    pub(super) fn write_data(
        &mut self,
        has_output_validator: bool,
        sources: &mut HashMap<String, &'a Case>,
    ) -> Result<Exported> {
        let (samples, secret): (Vec<&Case>, Vec<&Case>) = self.cases.iter().partition(|case| case.is_public());
        if secret.is_empty() {
            refuse!("{} has only samples, and a package needs secret cases", self.problem.name);
        }
        let mut exported = Exported { samples: samples.len(), secret: secret.len(), subtasks: 0, submissions: 0 };
        let mut folders = vec![self.folder("sample", samples), self.folder("secret", secret)];
        if let Some(root) = &self.problem.groups {
            let subtasks = root.subtasks();
            let (width, total) = (subtasks.len().to_string().len(), root.scoring.range.1);
            for (group, number) in subtasks.iter().zip(1..) {
                folders.push(self.subtask(&format!("secret/{number:0width$}-{}", allowed_name(&group.name)), group)?);
            }
            let scored: BTreeSet<&str> =
                folders[2..].iter().flat_map(|own| &own.cases).map(|case| &*case.name).collect();
            let unscored = folders[1].cases.drain(..).filter(|case| !scored.contains(&*case.name)).count();
            if unscored > 0 {
                self.warn(ExportGap::UnscoredCases(unscored));
            }
            (exported.subtasks, exported.secret) = (subtasks.len(), exported.secret - unscored);
            folders[1].input_args.clear();
            folders[1].settings = self.pick(
                legacy("continue", total, "first_error accept_if_any_accepted"),
                vec![format!("max_score: {total}")],
            );
            if self.version == FormatVersion::Legacy {
                folders[0].settings = [legacy("continue", 0.0, "first_error"), vec!["accept_score: 0".into()]].concat();
                folders[0].output_args.extend(self.score_args("pass", 0.0));
                self.draft
                    .write("data/testdata.yaml", &*(legacy("continue", total, "ignore_sample").join("\n") + "\n"))?;
            }
        }
        let mut written = HashMap::new();
        for mut folder in folders.into_iter().filter(|folder| !folder.cases.is_empty() || folder.path == "secret") {
            if !has_output_validator {
                folder.output_args = self.pick(Vec::new(), self.comparison_flags());
            }
            self.check_full_points(&folder)?;
            self.write_settings(&folder)?;
            self.write_cases(&folder, &mut written, sources)?;
        }
        self.write_dialogues(sources)?;
        if self.version == FormatVersion::V2025 {
            self.write_invalid_files(has_output_validator)?;
        }
        Ok(exported)
    }

    /// What makes the adapter write a case's score. Without `score` in problem.yaml, a plain pass is to write none.
    fn score_args(&self, how: &str, worth: f64) -> Vec<String> {
        if how == "pass" && self.is_for_domjudge { Vec::new() } else { vec![how.into(), worth.to_string()] }
    }

    /// The `.interaction` files beside the samples. DOMjudge shows them only as attachments.
    fn write_dialogues(&self, sources: &HashMap<String, &Case>) -> Result<()> {
        let samples = || sources.iter().filter(|(name, _)| name.starts_with("sample/"));
        let folders: BTreeSet<_> = samples().map(|(_, case)| files::folder_of(&case.input)).collect();
        for file in folders.into_iter().flat_map(files::entries).filter(|file| files::extension(file) == "interaction")
        {
            let own = samples().find(|(_, case)| case.input.with_extension("interaction") == file);
            let name = own.map_or_else(
                || allowed_name(&format!("dialogue-{}", files::stem(&file))),
                |(name, _)| name.replace("sample/", ""),
            );
            self.draft.write(&format!("data/sample/{name}.interaction"), read_raw(&file)?)?;
            if self.is_for_domjudge {
                self.draft.write(&format!("attachments/sample-{name}.interaction"), read_raw(&file)?)?;
            }
        }
        Ok(())
    }

    fn write_invalid_files(&self, has_output_validator: bool) -> Result<()> {
        for (test, number) in self.problem.invalid_files()?.iter().zip(1..) {
            let name = format!("{number}-{}", allowed_name(&files::stem(&test.case.input)));
            let Some((output, _)) = &test.output else {
                self.draft.write(&format!("data/invalid_input/{name}.in"), read_raw(&test.case.input)?)?;
                continue;
            };
            let mut folder = self.folder("invalid_output", Vec::new());
            if !has_output_validator {
                folder.output_args = self.comparison_flags();
            }
            self.write_settings(&folder)?;
            let (data, _) = self.problem.load_case(&test.case)?;
            for (side, contents) in
                [("in", data.input), ("ans", data.answer.unwrap_or_default()), ("out", read_raw(output)?)]
            {
                self.draft.write(&format!("data/invalid_output/{name}.{side}"), contents)?;
            }
        }
        Ok(())
    }

    /// The validators get the arguments of its last case.
    fn folder(&self, path: &str, cases: Vec<&'a Case>) -> Folder<'a> {
        let options: &CaseOptions =
            cases.last().and_then(|last| last.options.as_ref()).unwrap_or(&self.problem.options);
        let output_args = options.full_points.iter().flat_map(|points| ["full".into(), points.to_string()]).collect();
        let agree = cases.iter().all(|case| {
            case.options.as_ref().is_none_or(|own| own.validator_args.for_all == options.validator_args.for_all)
        });
        let input_args = if agree { options.validator_args.for_all.clone() } else { Vec::new() };
        Folder { path: path.to_owned(), cases, input_args, output_args, ..Folder::default() }
    }

    fn subtask(&self, path: &str, group: &TestGroup) -> Result<Folder<'a>> {
        let (scoring, name) = (&group.scoring, &group.name);
        let named =
            |names: BTreeSet<&str>| self.cases.iter().filter(|case| names.contains(&*case.name)).collect::<Vec<_>>();
        let mut folder = self.folder(path, named(group.cases().collect()));
        let (points, Some(&worth)) = (scoring.range.1, scoring.worth.values().next()) else {
            refuse!("the subtask {name} has no cases");
        };
        if scoring.combine == Combine::Sum {
            if !scoring.needs.is_empty() || scoring.worth.values().any(|other| (other - worth).abs() > ROUNDING) {
                refuse!(
                    "{name} adds up cases that differ in points, or that depend on other groups; export does not support that"
                );
            }
        } else {
            folder.cases = named(group.cases_to_pass().collect());
            folder.input_args.retain(|_| scoring.needs.is_empty());
        }
        if let Some(subtask) = self.problem.subtasks.iter().find(|subtask| subtask.name == *name) {
            let bounds = subtask.description.iter().flat_map(|_| ["--bounds".into(), allowed_name(name)]);
            folder.input_args = bounds.chain(subtask.validator_args.iter().cloned()).collect();
        }
        let (on_reject, flags, aggregation, how, worth) = match scoring.combine {
            Combine::Sum => ("continue", "first_error sum accept_if_any_accepted", "sum", "score", worth),
            Combine::Min => ("break", "first_error min", "min", "score", points),
            _ => ("break", "first_error min", "pass-fail", "pass", points),
        };
        match self.version {
            FormatVersion::Legacy => {
                folder.settings = [legacy(on_reject, points, flags), vec![format!("accept_score: {worth}")]].concat();
                folder.output_args.extend(self.score_args(how, worth));
            }
            FormatVersion::V2025 if points.fract() != 0.0 => {
                refuse!("{name} has {points} points, and version 2025-09 takes only whole ones")
            }
            FormatVersion::V2025 => {
                folder.settings = vec![format!("max_score: {points}"), format!("score_aggregation: {aggregation}")];
                folder.output_args.extend((how == "score").then(|| "multiplier".into()));
            }
        }
        Ok(folder)
    }

    /// A folder has one setting for what a checker's points are out of.
    fn check_full_points(&self, folder: &Folder<'_>) -> Result<()> {
        let full = |case: &Case| case.options.as_ref().and_then(|own| own.full_points);
        let mut sources = self.problem.checker.iter().chain(&self.problem.interactor).filter_map(ProgramSpec::path);
        if folder.cases.windows(2).any(|pair| full(pair[0]) != full(pair[1]))
            && sources.any(|source| ["quitp", "points"].iter().any(|word| text_of(source).contains(word)))
        {
            refuse!(
                "the checker gives points, and the cases of {} differ in them; export does not support that",
                folder.path
            );
        }
        Ok(())
    }

    fn write_settings(&self, folder: &Folder<'_>) -> Result<()> {
        let mut lines = folder.settings.clone();
        for (validator, args) in [("input", &folder.input_args), ("output", &folder.output_args)] {
            if let (FormatVersion::Legacy, Some(odd)) =
                (self.version, args.iter().find(|word| word.split_whitespace().ne([*word])))
            {
                refuse!(
                    "the legacy format splits a validator's arguments at spaces, so it cannot pass {}",
                    shell_word(odd)
                );
            }
            let list = args.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(", ");
            let line = self.pick(format!("flags: {}", quoted(&args.join(" "))), format!("args: [{list}]"));
            lines.extend((!args.is_empty()).then(|| format!("{validator}_validator_{line}")));
        }
        let path = format!("data/{}/{}", folder.path, self.pick("testdata.yaml", "test_group.yaml"));
        if lines.is_empty() { Ok(()) } else { self.draft.write(&path, &*(lines.join("\n") + "\n")) }
    }

    /// They are numbered, to keep their order. One that is `written` already, and is judged alike, becomes a link.
    fn write_cases(
        &self,
        folder: &Folder<'a>,
        written: &mut HashMap<(&'a str, Vec<String>), String>,
        sources: &mut HashMap<String, &'a Case>,
    ) -> Result<()> {
        let width = folder.cases.len().to_string().len();
        for (case, number) in folder.cases.iter().zip(1..) {
            self.context.cancel.check()?;
            let own = if folder.path == "sample" { String::new() } else { format!("-{}", allowed_name(&case.name)) };
            let name = format!("{}/{number:0width$}{own}", folder.path);
            let path = format!("data/{name}");
            sources.insert(name, case);
            let key = (&*case.name, folder.output_args.clone());
            if let Some(first) = written.get(&key) {
                ["in", "ans"]
                    .iter()
                    .try_for_each(|side| self.draft.link(&format!("{path}.{side}"), &format!("{first}.{side}")))?;
                continue;
            }
            let (data, invalid) = self.problem.load_case(case)?;
            invalid.map_or(Ok(()), Err).or_refuse()?;
            self.draft.write(&format!("{path}.in"), data.input)?;
            self.draft.write(&format!("{path}.ans"), data.answer.unwrap_or_default())?;
            written.insert(key, path);
        }
        Ok(())
    }
}

fn legacy(on_reject: &str, most: f64, flags: &str) -> Vec<String> {
    vec![format!("on_reject: {on_reject}"), format!("range: 0 {most}"), format!("grader_flags: {flags}")]
}
