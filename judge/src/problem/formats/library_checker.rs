//! A problem in a checkout of Library Checker's. Its cases are generated into the cache, and held to its hashes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::base::blob::Blob;
use crate::base::error::{Error, Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::parallel;
use crate::base::units::ByteSize;
use crate::build::context::Context;
use crate::build::{Cache, Program, ProgramSpec, Role};
use crate::model::{
    Case, CaseOptions, CaseSource, HelperFailure, HelperFault, OriginKind, Owner, Problem, UnmadeCases,
};
use crate::problem::store::{LARGEST_DOCUMENT, read_raw};
use crate::sandbox::Limits;

const FORMAT: &str = "Library Checker problem";
/// What the names of its cases' folders in the cache begin with.
const ENTRIES: &str = "generated-";
/// The site's own.
const MEMORY: ByteSize = ByteSize::mib(1024);
const MAKING: Limits =
    Limits { time: Duration::from_secs(120), memory: ByteSize::mib(4096), output: ByteSize::mib(1024) };
/// What its programs are built from. The checkout's own `in/` and `out/` are not read.
const SOURCES: [&str; 6] = ["cpp", "h", "hpp", "inc", "py", "in"];

#[derive(Deserialize)]
struct Info {
    timelimit: f64,
    checker: Option<String>,
    tests: Vec<Batch>,
    #[serde(default)]
    params: toml::Table,
}

/// The cases of one generator.
#[derive(Deserialize)]
struct Batch {
    name: String,
    number: usize,
}

struct Checkout {
    folder: PathBuf,
    common: PathBuf,
    info: Info,
    hashes: BTreeMap<String, String>,
}

/// The folder of the problem of this name, if the checkout has it.
pub(super) fn find(checkout: &Path, name: &str) -> Result<Option<PathBuf>> {
    if !checkout.join("common/testlib.h").is_file() {
        refuse!("{} is no checkout of Library Checker's problems, as it has no common/testlib.h", shown(checkout));
    }
    let folders = files::entries(checkout).into_iter().map(|category| category.join(name));
    Ok(folders.filter(|_| super::check_file_name(name).is_ok()).find(|folder| folder.join("info.toml").is_file()))
}

/// Its cases have their places, but are there only after [`make`].
pub(super) fn load(folder: &Path) -> Result<Problem> {
    let checkout = Checkout::read(folder)?;
    let mut cases = Vec::new();
    for batch in &checkout.info.tests {
        let entry = Cache::default().path(&checkout.entry_of(batch)?)?;
        let options = Arc::new(CaseOptions { is_sample: batch.name.starts_with("example"), ..CaseOptions::default() });
        cases.extend(batch.cases().map(|name| Case {
            input: entry.join(format!("{name}.in")),
            answer: entry.join(format!("{name}.out")),
            name,
            has_answer: true,
            is_linked: false,
            options: Some(Arc::clone(&options)),
        }));
    }
    let checker = checkout.info.checker.as_deref().unwrap_or("checker.cpp");
    let mut problem = Problem {
        name: files::stem(folder),
        origin: OriginKind::Package { format: "Library Checker", version: shown(folder) }.into(),
        owner: Owner::Format(FORMAT),
        case_source: CaseSource::Listed { cases: cases.into(), places: "gen/" },
        checker: Some(contained(&checkout.kit()?.join(checker))),
        unmade: Some(UnmadeCases(folder.to_owned())),
        ..Problem::default()
    };
    problem.limits.general.time = Duration::try_from_secs_f64(checkout.info.timelimit).ok();
    problem.limits.general.memory = Some(MEMORY);
    problem.limits.general.output = Some(MAKING.output);
    Ok(problem)
}

/// Generates those of `cases` that the cache lacks, if they are such a problem's.
pub(crate) fn make(context: &Context, problem: &Problem, cases: &[Case]) -> Result<()> {
    let Some(UnmadeCases(folder)) = &problem.unmade else { return Ok(()) };
    let checkout = Checkout::read(folder)?;
    let (kit, cache) = (checkout.kit()?, Cache::default());
    // Another test of the same problem may be at it.
    let _turn = files::lock_folder(&kit);
    // The cases of a whole library take tens of gigabytes.
    cache.make_room(ENTRIES)?;
    let is_wanted = |batch: &&Batch| batch.cases().any(|name| cases.iter().any(|case| case.name == name));
    let build = |path: &str, role| context.builder.helper(&contained(&kit.join(path)), role);
    let solution = std::sync::OnceLock::new();
    let fill = |(): &mut (), batch: &Batch| {
        cache.entry(&checkout.entry_of(batch)?, |draft| {
            let is_written_out = batch.name.ends_with(".in");
            let generator =
                (!is_written_out).then(|| build(&format!("gen/{}", batch.name), Role::Generator)).transpose()?;
            let solution = solution.get_or_init(|| build("sol/correct.cpp", Role::Reference)).clone()?;
            for (name, number) in batch.cases().zip(0..) {
                let input = match &generator {
                    Some(generator) => {
                        output_of(context, (generator, Role::Generator), Some(number), &Blob::default())?
                    }
                    None => read_raw(&kit.join(format!("gen/{name}.in")))?,
                };
                checkout.keep(draft, &format!("{name}.in"), &input)?;
                checkout.keep(
                    draft,
                    &format!("{name}.out"),
                    &output_of(context, (&solution, Role::Reference), None, &input)?,
                )?;
            }
            Ok(())
        })
    };
    parallel::map(context.jobs, checkout.info.tests.iter().filter(is_wanted), || (), fill).map(drop)
}

/// The checkout is somebody else's code.
fn contained(path: &Path) -> ProgramSpec {
    let spec = ProgramSpec::parse(path.as_os_str(), Path::new("."));
    ProgramSpec { name: path.file_name().unwrap_or_default().display().to_string(), is_contained: true, ..spec }
}

fn output_of(context: &Context, (program, role): (&Program, Role), seed: Option<usize>, input: &Blob) -> Result<Blob> {
    let _share = context.share_machine();
    let outcome =
        context.runner(program, MAKING).run(Vec::from_iter(seed.map(|seed| seed.to_string().into())), input)?;
    if !outcome.succeeded() {
        return Err(HelperFailure::new(role, program.name(), HelperFault::Ended(outcome.failure())).into());
    }
    Ok(outcome.output)
}

impl Batch {
    fn cases(&self) -> impl Iterator<Item = String> {
        (0..self.number).map(|number| format!("{}_{number:02}", files::stem(Path::new(&self.name))))
    }
}

impl Checkout {
    fn read(folder: &Path) -> Result<Self> {
        let (info, hashes) = (folder.join("info.toml"), folder.join("hash.json"));
        Ok(Self {
            folder: folder.to_owned(),
            common: folder.join("../../common"),
            info: toml::from_str(&files::read_text(&info, LARGEST_DOCUMENT)?)
                .map_err(|cause| Error::in_file(&info, cause.to_string()))?,
            hashes: serde_json::from_str(&files::read_text(&hashes, LARGEST_DOCUMENT)?)
                .map_err(|cause| Error::in_file(&hashes, cause.to_string()))?,
        })
    }

    fn hash_of(&self, file: &str) -> Result<&String> {
        self.hashes
            .get(file)
            .ok_or_else(|| Error::in_file(&self.folder.join("hash.json"), format!("it has no hash for {file}")))
    }

    /// The name of a batch's folder in the cache, which says what is in it.
    fn entry_of(&self, batch: &Batch) -> Result<String> {
        let mut hasher = blake3::Hasher::new();
        for file in batch.cases().flat_map(|name| [format!("{name}.in"), format!("{name}.out")]) {
            hasher.update(file.as_bytes()).update(self.hash_of(&file)?.as_bytes());
        }
        Ok(format!("{ENTRIES}{}", &hasher.finalize().to_hex()[..32]))
    }

    /// A copy of its sources that builds as it is: with params.h, and with the common headers wherever a source is.
    fn kit(&self) -> Result<PathBuf> {
        let line = |(name, value): (&String, &toml::Value)| match value {
            toml::Value::Integer(number) => format!("#define {name} (long long){number}\n"),
            other => format!("#define {name} {other}\n"),
        };
        let mut kit = BTreeMap::from([(
            PathBuf::from("params.h"),
            String::from_iter(self.info.params.iter().map(line)).into_bytes(),
        )]);
        let is_made = |entry: &walkdir::DirEntry| {
            entry.depth() == 1 && ["in", "out", "params.h"].iter().any(|own| entry.file_name() == *own)
        };
        for entry in WalkDir::new(&self.folder).into_iter().filter_entry(|entry| !is_made(entry)).flatten() {
            let name = entry.path().strip_prefix(&self.folder).unwrap_or(entry.path());
            if entry.file_type().is_file() && SOURCES.contains(&files::extension(name).as_str()) {
                kit.insert(name.to_owned(), files::read(entry.path(), MAKING.output)?);
            }
        }
        for header in files::entries(&self.common) {
            let (name, bytes) = (header.file_name().unwrap_or_default(), files::read(&header, MAKING.output)?);
            let quoted = format!("\"{}\"", name.display());
            let users = kit.iter().filter(|(_, text)| memchr::memmem::find(text, quoted.as_bytes()).is_some());
            for copy in Vec::from_iter(users.map(|(path, _)| path.with_file_name(name))) {
                kit.entry(copy).or_insert_with(|| bytes.clone());
            }
        }
        let named = Vec::from_iter(kit.iter().filter_map(|(path, bytes)| Some((path.to_str()?, bytes.as_slice()))));
        Cache::default().unpacked("library-checker", &named)
    }

    fn keep(&self, folder: &Path, file: &str, contents: &Blob) -> Result<()> {
        let mut hasher = Sha256::new();
        let add = |piece: &[u8]| {
            hasher.update(piece);
            Ok(())
        };
        contents.for_each_piece(add).context("read a case")?;
        if String::from_iter(hasher.finalize().iter().map(|byte| format!("{byte:02x}"))) != *self.hash_of(file)? {
            let problem = shown(&self.folder);
            return Err(Error::jury(format!(
                "{file} of {problem} comes out differently here than its hash.json says, so it is not used"
            )));
        }
        files::write(&folder.join(file), contents)
    }
}
