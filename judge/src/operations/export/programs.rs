//! The problem's own programs as folders with `build` and `run` scripts, its input validators, and its grader.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Exporter, allowed_name};
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text::posix_word;
use crate::build::{Assembly, ProgramSpec, Role, files_of, java_file_name, text_of};
use crate::model::{ExportGap, Protocol};
use crate::platform::Real;
use crate::problem::store::read_raw;

const SCRIPT_START: &str = "#!/bin/sh\n# Written by Gavel.\n";

/// A folder of the package, and the scripts that will build and start the programs in it.
pub(super) struct Wrapper {
    folder: String,
    build: String,
    /// A shell function for each program, which is named after its role. It takes the place of the subshell that calls it.
    functions: String,
}

impl Wrapper {
    pub(super) fn new(folder: &str) -> Self {
        Self { folder: folder.to_owned(), build: String::new(), functions: String::new() }
    }
}

impl Exporter<'_> {
    /// A source, and the files that it uses. The build takes in any file whose name is a word of the source, but a
    /// package has to leave out other programs, and modules that nothing imports.
    pub(super) fn files_used_by(&self, source: &Path) -> Result<Vec<PathBuf>> {
        let languages = self.context.builder.languages();
        let mut unused = files_of(&files::absolute(source)?, languages);
        let mut used = vec![unused.remove(0)];
        if files::extension(source) != "py" {
            let examples = self.problem.examples(languages)?;
            let others: Vec<PathBuf> = examples.iter().filter_map(|own| own.spec.path()?.real().ok()).collect();
            let is_included =
                |file: &Path| text_of(source).contains(&*file.file_name().unwrap_or_default().to_string_lossy());
            unused.retain(|file| !others.contains(file) || is_included(file));
            return Ok([used, unused].concat());
        }
        let mut next = 0;
        while let Some(text) = used.get(next).map(|file| text_of(file).replace("\\\n", " ")) {
            let imports = text.match_indices("import").map(|(at, _)| statement_at(&text, at));
            let words: HashSet<&str> =
                imports.flat_map(|line| line.split(|own: char| !own.is_alphanumeric() && own != '_')).collect();
            let module =
                |file: &Path| files::stem(if file.ends_with("__init__.py") { files::folder_of(file) } else { file });
            used.extend(unused.extract_if(.., |file| words.contains(&*module(file))));
            next += 1;
        }
        Ok(used)
    }

    /// Each file that a source uses with its place among them, the source first.
    fn layout(&self, source: &Path, name: Option<&Path>) -> Result<Vec<(PathBuf, String)>> {
        let all = self.files_used_by(source)?;
        let holds_all = |root: &&Path| all.iter().all(|file| file.starts_with(root));
        let root = all[0].ancestors().skip(1).find(holds_all).unwrap_or(Path::new("/"));
        let inside = |file: &Path| file.strip_prefix(root).unwrap_or(file).to_owned();
        let own = name.map_or_else(
            || allowed_name(&all[0].file_name().unwrap_or_default().to_string_lossy()).into(),
            Path::to_owned,
        );
        let main = inside(&all[0]).with_file_name(own);
        let places = [main].into_iter().chain(all[1..].iter().map(|file| inside(file)));
        Ok(all.iter().cloned().zip(places.map(|place| crate::base::files::slashed(&place))).collect())
    }

    /// Copies a source and the files that it uses into `folder`, and returns its path from there.
    pub(super) fn copy_sources(&self, source: &Path, folder: &str, name: Option<&Path>) -> Result<String> {
        let layout = self.layout(source, name)?;
        for (file, place) in &layout {
            self.draft.write(&format!("{folder}/{place}"), as_the_format_wants(file)?)?;
        }
        Ok(layout[0].1.clone())
    }

    /// The same for a wrapper. DOMjudge puts all of its files in one folder, so they go there, and `build` puts them back.
    fn copy_flat(&self, source: &Path, wrapper: &mut Wrapper, name: Option<&Path>) -> Result<String> {
        let layout = self.layout(source, name)?;
        for (file, place) in &layout {
            let flat = place.replace('/', "--");
            self.draft.write(&format!("{}/{flat}", wrapper.folder), as_the_format_wants(file)?)?;
            if let Some((folder, _)) = place.rsplit_once('/') {
                let [folder, flat, place] = [folder, &flat, place].map(|path| posix_word(format!("./{path}")));
                wrapper.build += &format!("mkdir -p {folder}\ncp {flat} {place}\n");
            }
        }
        Ok(layout[0].1.clone())
    }

    /// Adds a program to a wrapper, as the shell function `function`.
    pub(super) fn wrap(&self, wrapper: &mut Wrapper, spec: &ProgramSpec, role: Role, function: &str) -> Result<()> {
        let languages = self.context.builder.languages();
        let Some((source, (language, _))) =
            spec.stand_in.as_deref().or(spec.path()).and_then(|path| Some((path, languages.of(path)?)))
        else {
            refuse!(
                "the {role} {} has no source to export. In judge.toml, give it one that does the same: \
                 {role} = {{ ..., export = \"{role}.cpp\" }}",
                spec.name
            );
        };
        let class = (language == "java").then(|| java_file_name(source));
        let file = posix_word(if self.is_for_domjudge {
            self.copy_flat(source, wrapper, class.as_deref())?
        } else {
            self.copy_sources(source, &wrapper.folder, class.as_deref())?
        });
        let binary = format!("\"$here\"/{function}.bin");
        let (build, run) = match files::extension(source).as_str() {
            _ if language == "cpp" => (format!("c++ -O2 -std=gnu++20 -o {function}.bin {file}\n"), binary),
            "c" => (format!("cc -O2 -o {function}.bin {file} -lm\n"), binary),
            "rs" => (format!("rustc -O --edition 2021 -o {function}.bin {file}\n"), binary),
            "py" => (String::new(), format!("python3 \"$here\"/{file}")),
            "js" => (String::new(), format!("node \"$here\"/{file}")),
            "java" => (
                format!("javac -encoding UTF-8 -d . {file}\n"),
                format!("java -cp \"$here\" {}", posix_word(files::stem(&class.unwrap_or_default()))),
            ),
            _ => refuse!(
                "the {role} {} is in {language}; export takes C, C++, Java, JavaScript, Python and Rust",
                shown(source)
            ),
        };
        let args = spec.args.iter().filter(|_| spec.stand_in.is_none()).map(|word| format!(" {}", posix_word(word)));
        wrapper.build += &build;
        wrapper.functions += &format!("{function}() {{ exec {run}{} \"$@\"; }}\n", args.collect::<String>());
        Ok(())
    }

    /// `run` is the rest of the script that starts them.
    pub(super) fn finish(&self, Wrapper { folder, build, functions }: &Wrapper, run: &str) -> Result<()> {
        self.draft.write_script(&format!("{folder}/build"), &format!("{SCRIPT_START}set -e\n{build}"))?;
        self.draft
            .write_script(&format!("{folder}/run"), &format!("{SCRIPT_START}here=$(dirname \"$0\")\n{functions}{run}"))
    }

    pub(super) fn write_input_validators(&mut self) -> Result<()> {
        let problem = self.problem;
        if !problem.can_validate() {
            self.warn(ExportGap::NoValidator);
        }
        if let Some(description) = &problem.description {
            let narrowed =
                problem.subtasks.iter().filter_map(|own| Some((allowed_name(&own.name), own.description.as_ref()?)));
            let narrowed: Vec<_> = narrowed.collect();
            let narrowed: Vec<_> = narrowed.iter().map(|(name, description)| (name.as_str(), *description)).collect();
            self.draft.write("input_validators/description.py", &*description.python_validator(&narrowed))?;
        }
        for (spec, number) in problem.validators.iter().zip(1..) {
            let mut wrapper = Wrapper::new(&format!("input_validators/validator{number}"));
            self.wrap(&mut wrapper, spec, Role::Validator, "validator")?;
            let valid = if problem.protocol == Protocol::Kattis { 42 } else { 0 };
            // The first two arguments may be for description.py.
            let run =
                format!("[ \"$1\" = --bounds ] && shift 2\n(validator \"$@\")\n[ $? = {valid} ] && exit 42\nexit 43\n");
            self.finish(&wrapper, &run)?;
        }
        Ok(())
    }

    /// The format starts an included file by its name, which is another than a grader may have.
    pub(super) fn write_grader(&mut self) -> Result<()> {
        if !self.problem.grader.is_empty() {
            self.warn(ExportGap::Grader);
        }
        let languages = self.context.builder.languages();
        let assembly =
            Assembly { grader: self.problem.grader.clone(), ..Assembly::new(Path::new("."), Role::Submission) };
        for (language, _) in languages.iter() {
            let Some(parts) = assembly.grader_parts(language, languages) else { continue };
            let folder = format!("include/{}", if language == "python" { "python3" } else { language });
            let sources: Vec<PathBuf> = parts.values().filter(|path| languages.of(path).is_some()).cloned().collect();
            let main = assembly.main_of(&sources, languages);
            for (name, file) in &parts {
                let is_header = !sources.contains(file) && files::extension(file).starts_with('h');
                let name = match language {
                    "python" | "java" if is_header => continue,
                    "python" if Some(file) == main => self.pick("main.py", "__main__.py").into(),
                    "java" if sources.contains(file) => java_file_name(file),
                    _ => name.clone(),
                };
                self.draft.write(&format!("{folder}/{}", name.display()), &*text_of(file))?;
            }
            if let Some(class) = main
                .filter(|_| language == "java")
                .map(|main| files::stem(&java_file_name(main)))
                .filter(|class| class != "Main")
            {
                let start = format!(
                    "public class Main {{\n    public static void main(String[] args) throws Exception {{\n        {class}.main(args);\n    }}\n}}\n"
                );
                self.draft.write(&format!("{folder}/Main.java"), &*start)?;
            }
        }
        Ok(())
    }
}

/// The line of a Python source around this offset, with the further lines of a list in brackets that it opens.
fn statement_at(text: &str, at: usize) -> &str {
    let start = text[..at].rfind('\n').map_or(0, |before| before + 1);
    let end_at = |mark: char| text[at..].find(mark).map_or(text.len(), |length| at + length);
    &text[start..if end_at('(') < end_at('\n') { end_at(')').max(end_at('\n')) } else { end_at('\n') }]
}

/// A source with no BOM, and with LF at the end of every line. One that is not UTF-8 stays as it is.
fn as_the_format_wants(source: &Path) -> Result<Blob> {
    let bytes = read_raw(source)?.to_vec().cannot("read", source)?;
    let Ok(text) = str::from_utf8(&bytes) else { return Ok(bytes.into()) };
    Ok(text
        .trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| [line, "\n"])
        .collect::<String>()
        .into_bytes()
        .into())
}
