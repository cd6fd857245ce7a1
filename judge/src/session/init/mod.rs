//! `judge init`: a small problem that works, for the user to turn into their own.

use super::{Session, Setup};
use crate::base::error::{Result, refuse};
use crate::base::files::shown;
use crate::base::text::{one_line, shell_word};
use crate::build::Builder;
use crate::session::project::{Addition, Project, quoted};

const LONGEST_NAME: usize = 60;

const SHARED_FILES: [(&str, &str); 8] = [
    ("statement.md", include_str!("starter/statement.md")),
    ("input.spec", include_str!("starter/input.spec")),
    ("sample/1.in", "6\n2 -5 3 -1 4 -2\n"),
    ("sample/1.ans", "6\n"),
    ("edge/all-negative.in", "3\n-7 -2 -9\n"),
    ("edge/all-negative.ans", "-2\n"),
    ("edge/lowest.in", "1\n-1000000000\n"),
    ("edge/lowest.ans", "-1000000000\n"),
];

/// The reference, an accepted submission and a wrong one, less their extension.
const PROGRAMS: [&str; 3] = ["reference", "submissions/accepted/one-pass", "submissions/wrong_answer/empty-run"];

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

    /// The extension, and the texts of [`PROGRAMS`].
    fn sources(self) -> (&'static str, [&'static str; 3]) {
        match self {
            Self::C => (
                "c",
                [
                    include_str!("starter/reference.c"),
                    include_str!("starter/one-pass.c"),
                    include_str!("starter/empty-run.c"),
                ],
            ),
            Self::Python => (
                "py",
                [
                    include_str!("starter/reference.py"),
                    include_str!("starter/one-pass.py"),
                    include_str!("starter/empty-run.py"),
                ],
            ),
        }
    }
}

impl Session<'_> {
    /// `judge init`: adds a small problem that works.
    pub fn init(&mut self, setup: &Setup, name: &str, language: Option<Starter>) -> Result<()> {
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
        let (extension, sources) = starter.sources();
        let [reference, accepted, wrong] = PROGRAMS.map(|program| format!("{program}.{extension}"));
        let programs = [&reference, &accepted, &wrong].map(String::as_str).into_iter().zip(sources);
        let files = SHARED_FILES.into_iter().chain(programs).map(|(path, text)| (path.to_owned(), text)).collect();
        let keys = vec![
            format!("reference = {}", quoted(&format!("cases/{name}/{reference}"))),
            r#"limits    = { time = "1s", memory = "256MiB" }"#.to_owned(),
            r#"generate  = [{ group = "random", seed = 1, count = 20 }]"#.to_owned(),
        ];
        project.add(&Addition { name, folder: &folder, keys, files })?;

        let (config, place) = (shown(project.config()), shown(&folder));
        recorder.say(format!("Added {name} to {config}. Its files are in {place}, for you to edit:"));
        recorder.say(columns(&[
            ("statement.md", "the task"),
            ("input.spec", "what an input looks like"),
            (&reference, "the solution that gives the answers"),
            ("sample/, edge/", "the cases that you write"),
            ("submissions/", "solutions that must get the verdict of their folder"),
        ]));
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
