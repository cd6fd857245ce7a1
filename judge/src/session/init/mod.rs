//! `judge init`: a small problem that works, for the user to turn into their own.

mod starters;

use gavel_generator::{Spec, Stub};

use self::starters::{Texts, filling};
use super::{Session, Setup};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::shown;
use crate::base::text::{one_line, shell_word};
use crate::build::Builder;
use crate::session::project::{Addition, Project, quoted};

const LONGEST_NAME: usize = 60;

const BATCH: &str = r#"generate  = [{ group = "random", seed = 1, count = 20 }]"#;
const SUBTASKS: &str = r#"generate  = [{ group = "small", seed = 6, count = 10 }, { group = "large", seed = 3, count = 10 }]
subtasks  = [
  { group = "small", points = 30, set = ["N=1..20"], include = ["sample"] },
  { group = "large", points = 70, include = ["small"] },
]"#;

/// What a new problem starts with.
#[derive(Clone, Copy, Debug, Default)]
pub struct InitOptions {
    /// With none, the first that is installed.
    pub language: Option<Starter>,
    /// A checker or an interactor.
    pub helper: Option<Stub>,
    /// Whether it is scored.
    pub has_subtasks: bool,
}

/// The languages in which the solutions come, in order of preference.
#[derive(Clone, Copy, Debug)]
pub enum Starter {
    /// C.
    C,
    /// Python.
    Python,
}

impl Starter {
    fn installed(builder: &Builder) -> Option<Self> {
        let mut rows = [("c", Self::C), ("python", Self::Python)].into_iter();
        rows.find(|(name, _)| builder.describe_toolchain(name).is_ok()).map(|(_, starter)| starter)
    }
}

impl Session<'_> {
    /// `judge init`: adds a small problem that works.
    pub fn init(&mut self, setup: &Setup, name: &str, options: InitOptions) -> Result<()> {
        let InitOptions { language, helper, has_subtasks } = options;
        let recorder = &mut self.recorder;
        check_name(name)?;
        let project = Project::open(&setup.selection)?;
        let (_, context) = setup.open(None)?;
        let folder = project.root().join("cases").join(name);
        if project.has(name) {
            refuse!("{} has a problem `{name}` already; choose another name", shown(project.config()));
        }
        let starter = language.or_else(|| Starter::installed(&context.builder)).unwrap_or_else(|| {
            recorder.warning("its solutions are in C, and there is no C compiler; see `judge doctor`");
            Starter::C
        });
        let (extension, place) = match starter {
            Starter::C => ("c", 0),
            Starter::Python => ("py", 1),
        };
        let (texts, edge) = (Texts::with(helper), if has_subtasks { "small/" } else { "edge/" });
        let mut files =
            vec![("statement.md".to_owned(), texts.statement), ("input.spec".to_owned(), texts.description)];
        for (case, input, answer) in texts.cases {
            let case = case.replace("edge/", edge);
            files.push((format!("{case}.in"), input));
            files.extend((!answer.is_empty()).then(|| (format!("{case}.ans"), answer)));
        }
        files.extend(texts.programs.iter().map(|(path, sources)| (format!("{path}.{extension}"), sources[place])));
        let (reference, wrong) = (format!("reference.{extension}"), files[files.len() - 1].0.clone());
        let key = |key: &str, file: &str| format!("{key:9} = {}", quoted(&format!("cases/{name}/{file}")));
        let mut keys = vec![key("reference", &reference)];
        let filled = |(stub, (role, body)): (Stub, (&'static str, &str))| {
            let text =
                Spec::parse("input.spec", texts.description).or_refuse()?.python_stub(stub, false).or_refuse()?;
            Ok::<_, crate::Error>((role, format!("{role}.py"), text.replacen(Stub::UNFILLED, body, 1)))
        };
        let helper = helper.zip(helper.and_then(filling)).map(filled).transpose()?;
        if let Some((role, file, text)) = &helper {
            keys.push(key(role, file));
            files.push((file.clone(), text));
        }
        keys.push(r#"limits    = { time = "1s", memory = "256MiB" }"#.to_owned());
        keys.push(if has_subtasks { SUBTASKS } else { BATCH }.to_owned());
        project.add(&Addition { name, folder: &folder, keys, files })?;

        let (config, place) = (shown(project.config()), shown(&folder));
        recorder.say(format!("Added {name} to {config}. Its files are in {place}, for you to edit:"));
        let cases = format!("sample/, {edge}");
        let mut parts = vec![
            ("statement.md", "the task"),
            ("input.spec", "what an input looks like"),
            (&reference, "the solution that gives the answers"),
            (&cases, "the cases that you write"),
            ("submissions/", "solutions that must get the verdict of their folder"),
        ];
        parts.splice(
            3..3,
            helper.iter().map(|(_, file, _)| (file.as_str(), "what decides whether a solution is right")),
        );
        recorder.say(columns(&parts));
        let config = setup.selection.config.as_ref().map(|_| format!(" --config {}", shell_word(&config)));
        let command = |words: &str| format!("judge {words}{}", config.as_deref().unwrap_or_default());
        recorder.say("\nNext:");
        recorder.say(columns(&[
            (&command(&format!("generate -p {name}")), "# write the random cases"),
            (&command(&format!("test -p {name}")), "# judge the reference"),
            (&command(&format!("verify -p {name}")), "# check the cases and the submissions"),
        ]));
        recorder.say(format!("  {}", command(&format!("stress {}", shell_word(shown(&folder.join(wrong)))))));
        Ok(())
    }
}

fn check_name(name: &str) -> Result<()> {
    let is_plain =
        name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if !is_plain || name.chars().count() > LONGEST_NAME {
        refuse!(
            "`{}` cannot name a problem. Begin with a letter or a digit, and use up to {LONGEST_NAME} of those, \
             `-`, `_` and `.`, as in two-sum.",
            one_line(name)
        );
    }
    Ok(())
}

fn columns(rows: &[(&str, &str)]) -> String {
    let width = rows.iter().map(|(left, _)| left.chars().count()).max().unwrap_or(0);
    rows.iter().map(|(left, right)| format!("  {left:width$}   {right}")).collect::<Vec<_>>().join("\n")
}
