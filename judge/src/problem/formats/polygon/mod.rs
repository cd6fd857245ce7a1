//! Polygon's full packages, read in place. What cannot be honoured is refused by name.

mod descriptor;
mod groups;
mod programs;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::descriptor::{Asset, Descriptor, Statement, Test, Testset};
use super::{archive, check_file_name};
use crate::base::error::{Error, Result};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;
use crate::build::{Assembly, Languages, Role};
use crate::model::{
    Case, CaseOptions, CaseSource, Examples, LimitTable, OriginKind, Owner, PartialLimits, Problem, RuleScope,
    TexStatement, TimeMargins, ValidatorTest, VerifyRules,
};
use crate::sandbox::FileIo;

const FORMAT: &str = "Polygon package";
const MOST_TESTS: usize = 100_000;

/// What is wrong with problem.xml.
type Read<T> = std::result::Result<T, String>;

pub(super) fn is_package(folder: &Path) -> bool {
    descriptor::is_polygons(&folder.join("problem.xml"))
}

struct Package<'a> {
    root: &'a Path,
    descriptor: &'a Descriptor,
    testset: &'a Testset,
    languages: &'a Languages,
    /// A warning for each test set, program or tag that is not used.
    left_out: Vec<String>,
}

pub(super) fn load(name: &str, folder: &Path, languages: &Languages) -> Result<Problem> {
    let root = files::absolute(folder)?;
    let path = root.join("problem.xml");
    let descriptor = Descriptor::read(&path)?;
    let testsets = &descriptor.judging.testset;
    let Some(testset) = testsets.iter().find(|own| own.name == "tests").or(testsets.first()) else {
        return Err(Error::in_file(&path, "there is no test set"));
    };
    let others = testsets.iter().filter(|other| other.name != testset.name);
    let left_out = others.map(|other| format!("{name}: the test set `{}` is left out", other.name)).collect();
    let package = Package { root: &root, descriptor: &descriptor, testset, languages, left_out };
    package.problem(name).map_err(|cause| Error::in_file(&path, cause))
}

impl Package<'_> {
    fn problem(mut self, name: &str) -> Read<Problem> {
        let Descriptor { judging, assets, revision, files, .. } = self.descriptor;
        if judging.run_count.is_some_and(|count| count > 1) {
            return Err("problems that run a solution twice (`run-count`) are not supported".into());
        }
        if let Some(grader) = files.resources.items.iter().find(|file| file.assets.is_some()) {
            return Err(format!("graders are not supported in a {FORMAT}, and {} is one", grader.path));
        }
        let tests = self.tests(self.testset)?;
        let cases: Vec<Case> =
            tests.iter().zip(1..).map(|(test, number)| self.case(test, number)).collect::<Read<_>>()?;
        let (checker, comparison) = self.checker()?;
        let examples = self.solutions(&tests, &cases);
        let main = examples.iter().find(|(_, is_main)| *is_main).map(|(example, _)| example.spec.clone());
        let validators: Vec<&Asset> = assets.validator.iter().chain(&assets.validators.items).collect();
        let file = |name: &str| {
            Some(name).filter(|name| !["", "stdin", "stdout"].contains(name)).map(check_file_name).transpose()
        };
        Ok(Problem {
            name: name.to_owned(),
            origin: OriginKind::Package {
                format: FORMAT,
                version: format!("revision {}", revision.as_deref().unwrap_or("0")),
            }
            .into(),
            owner: Owner::Format(FORMAT),
            folder: Some(self.root.to_owned()),
            cases: Some(self.root.to_owned()),
            groups: groups::read(self.testset, &tests, &cases)?.map(Arc::new),
            reference: main,
            checker,
            comparison,
            interactor: assets.interactor.as_ref().map(|own| self.program(own)).transpose()?,
            validators: validators.iter().filter_map(|own| self.if_it_runs(own)).collect(),
            validator_tests: self.validator_tests(&validators)?,
            limits: self.limits(),
            files: FileIo {
                input: file(&judging.input_file)?,
                output: file(&judging.output_file)?,
                ..FileIo::default()
            },
            options: cases
                .last()
                .and_then(|last| last.options.as_deref())
                .map_or_else(Arc::default, |last| Arc::new(CaseOptions { is_sample: false, ..last.clone() })),
            case_source: CaseSource::Listed { cases: cases.into(), places: "tests/" },
            examples: Examples::Listed {
                examples: examples.into_iter().map(|(example, _)| example).collect(),
                template: Box::new(Assembly::new(self.root, Role::Submission)),
            },
            verify_rules: VerifyRules::of_package(RuleScope::UpToFirstFailure, self.left_out.len()),
            tex_statement: self.statement(),
            warnings: self.left_out,
            ..Problem::default()
        })
    }

    fn limits(&self) -> LimitTable {
        let positive = |limit: Option<u64>| limit.filter(|&limit| limit > 0);
        let (time, memory) = (positive(self.testset.time_limit), positive(self.testset.memory_limit));
        let general =
            PartialLimits { time: time.map(Duration::from_millis), memory: memory.map(ByteSize::new), output: None };
        LimitTable {
            general,
            margins: TimeMargins { is_advice: true, ..TimeMargins::default() },
            ..LimitTable::default()
        }
    }

    /// Old packages only count their tests.
    fn tests(&self, testset: &Testset) -> Read<Vec<Test>> {
        match (&testset.tests.items[..], testset.test_count) {
            ([], Some(count @ ..=MOST_TESTS)) => Ok(vec![Test::default(); count]),
            (listed, Some(count)) if count != listed.len() => {
                Err(format!("it counts {count} tests, and lists {}", listed.len()))
            }
            (listed, _) => Ok(listed.to_vec()),
        }
    }

    fn path(&self, written: &str) -> Read<PathBuf> {
        let path = archive::inside(&written.replace('\\', "/")).filter(|path| path.file_name().is_some());
        path.map(|path| self.root.join(path)).ok_or_else(|| format!("`{written}` is no path within the package"))
    }

    /// A pattern such as `tests/%02d`, for one test.
    fn numbered(&self, pattern: &str, number: usize) -> Read<PathBuf> {
        let parts = pattern.split_once('%').and_then(|(before, rest)| {
            let (width, after) = rest.split_once('d')?;
            Some((before, usize::from(format!("0{width}").parse::<u8>().ok()?), after))
        });
        let (before, width, after) = parts.ok_or_else(|| format!("`{pattern}` is no pattern like tests/%02d"))?;
        self.path(&format!("{before}{number:0width$}{after}"))
    }

    fn case(&self, test: &Test, number: usize) -> Read<Case> {
        let mut options = CaseOptions { is_sample: test.is_sample, ..CaseOptions::default() };
        options.validator_args.for_all = vec!["--testset".into(), self.testset.name.clone()];
        options.validator_args.for_all.extend(test.group.iter().flat_map(|group| ["--group".into(), group.clone()]));
        options.full_points = self.full_points(test);
        let case = self.files_of(self.testset, number)?;
        if let Some(missing) = [&case.input, &case.answer]
            .into_iter()
            .take(2 - usize::from(self.descriptor.assets.interactor.is_some()))
            .find(|file| !file.is_file())
        {
            return Err(format!(
                "{} is missing. Polygon's standard packages are not supported, as they lack the generated tests and \
                 the answers; download the full package, or run its doall.sh",
                shown(missing)
            ));
        }
        Ok(Case { options: Some(Arc::new(options)), ..case })
    }

    /// What the checker's points are out of. A test that has none of its own takes its group's, or else the most that any has.
    fn full_points(&self, test: &Test) -> Option<f64> {
        let Testset { tests, groups, .. } = self.testset;
        let percent = self.descriptor.judging.points_are_percent.then_some(100.0);
        let group = groups.items.iter().find(|group| Some(&group.name) == test.group.as_ref());
        let all = tests.items.iter().map(|test| test.points).chain(groups.items.iter().map(|group| group.points));
        let own = [percent, test.points, group.and_then(|group| group.points)].into_iter().flatten();
        own.chain(all.flatten().reduce(f64::max)).find(|&points| points > 0.0)
    }

    fn files_of(&self, testset: &Testset, number: usize) -> Read<Case> {
        let input = self.numbered(&testset.input_path_pattern, number)?;
        let answer = match testset.answer_path_pattern.as_str() {
            "" => input.with_added_extension("a"),
            pattern => self.numbered(pattern, number)?,
        };
        let name = files::slashed(input.strip_prefix(self.root).unwrap_or(&input));
        Ok(Case { name, has_answer: answer.is_file(), is_linked: answer.is_symlink(), input, answer, options: None })
    }

    /// The tests that the package has for its validators and its checker.
    fn validator_tests(&self, validators: &[&Asset]) -> Read<Vec<ValidatorTest>> {
        let mut all = Vec::new();
        for Asset { testset, .. } in validators.iter().copied().chain(&self.descriptor.assets.checker) {
            for (test, number) in testset.tests.items.iter().zip(1..) {
                let is_valid = match test.verdict.as_str() {
                    "valid" | "ok" => true,
                    "invalid" | "wrong-answer" | "presentation-error" => false,
                    _ => continue,
                };
                let pattern = Some(&testset.output_path_pattern).filter(|pattern| !pattern.is_empty());
                let output = pattern.map(|pattern| self.numbered(pattern, number)).transpose()?;
                let mut case = self.files_of(testset, number)?;
                let mut options = CaseOptions::default();
                options
                    .validator_args
                    .for_all
                    .extend(test.group.iter().flat_map(|group| ["--group".into(), group.clone()]));
                case.options = Some(Arc::new(options));
                all.push(ValidatorTest {
                    case,
                    is_input_valid: output.is_none().then_some(is_valid),
                    output: output.map(|path| (path, is_valid)),
                });
            }
        }
        Ok(all)
    }

    /// In English, if there is one.
    fn statement(&self) -> Option<TexStatement> {
        let names = &self.descriptor.names.items;
        let name = names.iter().find(|name| name.language == "english").or(names.first())?;
        let folder = self.path(&format!("statement-sections/{}", name.language)).ok()?;
        let headings = [
            ("legend", ""),
            ("input", "Input"),
            ("output", "Output"),
            ("interaction", "Interaction"),
            ("scoring", "Scoring"),
            ("notes", "Notes"),
        ];
        let sections = headings.map(|(file, heading)| (heading, folder.join(file).with_extension("tex")));
        let is_pdf = |own: &&Statement| own.language == name.language && own.kind == "application/pdf";
        let pdf = self.descriptor.statements.items.iter().find(is_pdf).and_then(|own| self.path(&own.path).ok());
        Some(TexStatement {
            pdf: pdf.filter(|path| path.is_file()),
            title: name.value.clone(),
            sections: sections.into_iter().filter(|(_, file)| file.is_file()).collect(),
        })
    }
}
