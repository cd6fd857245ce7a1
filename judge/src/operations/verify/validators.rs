//! The check that a problem's validators accept and reject what the problem says they must.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Verifier;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::parallel;
use crate::check::{OutputChecker, Validators};
use crate::model::{Case, CaseData, Finding, InvalidInput, Misjudged, Objection, Problem, ValidatorTest, Verdict};
use crate::problem::store::{Reading, read_raw};

/// The files under `invalid_input/` that are not themselves inputs.
const BESIDE_INPUTS: [&str; 5] = ["ans", "out", "desc", "md", "yaml"];

impl Problem {
    /// What the problem's own folder has under `invalid_input/` and `invalid_output/`. A package's loader lists its own.
    pub(crate) fn invalid_files(&self) -> Result<Vec<ValidatorTest>> {
        let Some(folder) = &self.folder else { return Ok(Vec::new()) };
        let case = |input: PathBuf| {
            let name = files::slashed(&input.strip_prefix(folder).unwrap_or(&input).with_extension(""));
            let answer = input.with_extension("ans");
            Case { name, has_answer: answer.exists(), input, answer, is_linked: false, options: None }
        };
        let mut tests = Vec::new();
        for input in files_under(&folder.join("invalid_input"))? {
            if !BESIDE_INPUTS.contains(&&*files::extension(&input)) {
                tests.push(ValidatorTest { case: case(input), is_input_valid: Some(false), output: None });
            }
        }
        for file in files_under(&folder.join("invalid_output"))? {
            if self.interactor.is_some() {
                refuse!("{} cannot be tried, as the problem is interactive; remove it", shown(&file));
            }
            let mut parts = ["in", "ans", "out"].into_iter().map(|side| file.with_extension(side));
            match (&*files::extension(&file), parts.find(|part| !part.exists())) {
                ("desc" | "md" | "yaml", _) => {}
                (_, Some(missing)) => {
                    refuse!("{} is missing; a wrong output is NAME.out, beside NAME.in and NAME.ans", shown(&missing))
                }
                ("out", None) => tests.push(ValidatorTest {
                    case: case(file.with_extension("in")),
                    is_input_valid: Some(true),
                    output: Some((file, false)),
                }),
                _ => {}
            }
        }
        Ok(tests)
    }
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| !files::is_hidden(entry.path())).take_while(|_| folder.is_dir());
    let paths: Vec<PathBuf> =
        entries.map(|entry| Ok(entry.cannot("read", folder)?.into_path())).collect::<Result<_>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

impl Verifier<'_> {
    pub(super) fn check_validators(&mut self) -> Result<()> {
        let (tools, problem) = (self.tools, self.tools.problem);
        // In a package with no validator, the check on inputs has said that nothing is checked.
        let can_run = |test: &&ValidatorTest| test.output.is_some() || problem.has_validators();
        let own = problem.invalid_files()?;
        let listed = problem.validator_tests.iter().filter(can_run).map(|test| (test, false));
        let results = parallel::map(
            tools.context.jobs,
            listed.chain(own.iter().map(|test| (test, test.output.is_none()))),
            || (Validators::new(tools), OutputChecker::new(tools)),
            |(validators, checker), (test, is_raw)| {
                // Reading one of our inputs as text would mend just what may be wrong with it.
                let case = &test.case;
                let data =
                    if is_raw { CaseData::fresh(read_raw(&case.input)?, None) } else { problem.load_case(case)?.0 };
                misjudged(problem, test, &data, validators, checker)
            },
        )?;
        if !results.is_empty() {
            self.report(Finding::Validators {
                tests: results.len(),
                misjudged: results.into_iter().flatten().collect(),
            });
        }
        Ok(())
    }
}

fn misjudged(
    problem: &Problem,
    ValidatorTest { case, is_input_valid, output }: &ValidatorTest,
    data: &CaseData,
    validators: &mut Validators<'_>,
    checker: &mut OutputChecker<'_>,
) -> Result<Option<Misjudged>> {
    if let Some(is_valid) = is_input_valid {
        let path = case.input.clone();
        let objection = match problem.validate_input(&data.input)? {
            Reading::Invalid(error) => Some(Objection::Description(error)),
            Reading::Valid(_) | Reading::Undescribed => validators.objection_to(data)?,
        };
        match (is_valid, objection) {
            (false, None) => return Ok(Some(Misjudged::InputAccepted(path))),
            (true, Some(objection)) => return Ok(Some(Misjudged::InputRejected(InvalidInput { path, objection }))),
            _ => {}
        }
    }
    let Some((output, is_valid)) = output else { return Ok(None) };
    let judgement = checker.check_stored(data, &read_raw(output)?, case)?;
    // Part of the score is still a valid output.
    let is_accepted = judgement.verdict.is_accepted() || judgement.score.is_some();
    Ok(match (is_accepted, is_valid) {
        _ if judgement.verdict == Verdict::Unsure => Some(Misjudged::Undecided(output.clone())),
        (true, false) => Some(Misjudged::OutputAccepted(output.clone())),
        (false, true) => Some(Misjudged::OutputRejected(output.clone(), judgement.reason)),
        _ => None,
    })
}
