//! A problem as the extension sends it. All of it comes from a web page, so none of it is trusted.

use serde::Deserialize;

use crate::base::text::{clip, one_line};
use crate::base::units::{ByteSize, parse_duration};
use crate::problem::formats::check_file_name;
use crate::session::project::quoted;

const MOST_SAMPLES: usize = 1000;
const LONGEST_SLUG: usize = 40;
const LONGEST_FILE_NAME: usize = 100;
const LEAST_MEMORY_MIB: f64 = 64.0;
const NATIVE_RUNTIME_MIB: f64 = 8.0;
const MANAGED_RUNTIME_MIB: f64 = 96.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CompanionProblem {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    pub tests: Vec<Sample>,
    input: Option<Channel>,
    output: Option<Channel>,
}

#[derive(Deserialize)]
pub(super) struct Sample {
    pub input: String,
    pub output: String,
}

/// Where a solution reads, or writes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    r#type: String,
    file_name: Option<String>,
}

/// What a problem comes to in judge.toml.
#[derive(Default)]
pub(super) struct ProblemTable {
    pub keys: Vec<String>,
    /// The same, for people.
    pub facts: Vec<String>,
    /// What could not be taken over.
    pub gaps: Vec<String>,
}

impl CompanionProblem {
    pub(super) fn read(body: &[u8]) -> Result<Self, String> {
        let problem: Self = serde_json::from_slice(body).map_err(|cause| {
            format!("it is not a problem from Competitive Companion: {}", clip(&cause.to_string(), 200))
        })?;
        if problem.tests.len() > MOST_SAMPLES {
            return Err(format!("it has more than {MOST_SAMPLES} samples"));
        }
        Ok(problem)
    }

    pub(super) fn title(&self) -> String {
        line(&self.name)
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// A name for its folder and its table: letters and digits, with dashes between.
    pub(super) fn slug(&self) -> String {
        let name = self.name.to_lowercase();
        let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let slug: String = words.join("-").chars().take(LONGEST_SLUG).collect();
        if slug.is_empty() { "problem".to_owned() } else { slug.trim_end_matches('-').to_owned() }
    }

    /// The title and where it is from, which also tell one problem from another.
    pub(super) fn statement(&self) -> String {
        let origin = [&self.group, &self.url].into_iter().flatten().filter(|text| !text.is_empty());
        origin.fold(format!("# {}\n", self.title()), |statement, text| format!("{statement}\n{}\n", line(text)))
    }

    pub(super) fn table(&self) -> ProblemTable {
        let mut table = ProblemTable::default();
        let time =
            self.time_limit.map(|ms| if ms % 1000.0 == 0.0 { format!("{}s", ms / 1000.0) } else { format!("{ms}ms") });
        // A judge with so low a limit counts only what a program takes beyond its runtime.
        let tiny = self.memory_limit.filter(|mib| *mib > 0.0 && *mib < LEAST_MEMORY_MIB);
        let memory = self.memory_limit.map(|mib| format!("{}MiB", mib + tiny.map_or(0.0, |_| NATIVE_RUNTIME_MIB)));
        let mut limits = Vec::new();
        for (kind, limit) in [
            ("time", time.filter(|time| parse_duration(time).is_ok())),
            ("memory", memory.filter(|memory| memory.parse::<ByteSize>().is_ok())),
        ] {
            match limit {
                Some(limit) => {
                    limits.push(format!("{kind} = {}", quoted(&limit)));
                    table.facts.push(limit);
                }
                None => table.gaps.push(format!("the page gives no usable {kind} limit, so the default holds")),
            }
        }
        if let Some(mib) = tiny {
            let own = |language| format!("{language} = {{ memory = \"{}MiB\" }}", mib + MANAGED_RUNTIME_MIB);
            limits.extend(["csharp", "java", "javascript", "kotlin", "pypy", "python"].map(own));
            table.gaps.push(format!(
                "the page's {mib} MB would not hold a runtime, so {NATIVE_RUNTIME_MIB} MiB are added, \
                 or {MANAGED_RUNTIME_MIB} for languages with a virtual machine"
            ));
        }
        table.keys.extend((!limits.is_empty()).then(|| format!("limits = {{ {} }}", limits.join(", "))));

        if self.input.as_ref().is_some_and(|input| input.r#type == "regex") {
            table.gaps.push("the page names its input file by a pattern; here, use stdin and stdout".into());
            return table;
        }
        for (side, verb, channel) in [("input", "reads", &self.input), ("output", "writes", &self.output)] {
            let Some(channel) = channel.as_ref().filter(|channel| channel.r#type == "file") else { continue };
            match channel.file_name.as_deref().map(str::trim).filter(|name| is_plain_file_name(name)) {
                Some(name) => {
                    table.keys.push(format!("{side}-file = {}", quoted(name)));
                    table.facts.push(format!("{verb} {name}"));
                }
                None => table.gaps.push(format!("its {side} file has no plain name, so standard {side} is used")),
            }
        }
        table
    }
}

fn is_plain_file_name(name: &str) -> bool {
    name.len() <= LONGEST_FILE_NAME && one_line(name) == name && check_file_name(name).is_ok()
}

fn line(text: &str) -> String {
    one_line(&clip(text.replace('\u{a0}', " ").trim(), 300))
}
