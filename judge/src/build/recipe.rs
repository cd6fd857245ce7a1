//! What a program is made of, by contents. Unlike the key of a build, it is the same in another clone and on another
//! machine with the same tools.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::dependencies::Dependencies;
use super::source::SourceFile;
use super::toolchain::{self, Toolchain};
use super::{Builder, Isolation, Language, Program, ProgramKind, ProgramSpec, Variant, cache};
use crate::base::files;
use crate::base::parallel::lock;
use crate::base::units::ByteSize;
use crate::sandbox::Containment;

const LARGEST_FILE: ByteSize = ByteSize::mib(1024);
/// These stand for the current folder and the cache, which lie elsewhere the next time.
const PLACES: [&str; 2] = ["\u{1}", "\u{2}"];

/// Of the tools and the system's headers, which are read once.
#[derive(Default)]
pub(super) struct Digests {
    files: Mutex<HashMap<PathBuf, String>>,
    toolchains: Mutex<HashMap<String, String>>,
}

/// All that is known of a program before it is built.
pub(crate) struct Recipe<'a> {
    pub key: String,
    builder: &'a Builder,
    source: SourceFile,
    language: Language,
    /// What [`PLACES`] stand for.
    places: [String; 2],
}

/// The further files that its compiler has read, and a digest of what they held.
#[derive(Deserialize, Serialize)]
pub(crate) struct Ingredients {
    list: String,
    digest: String,
}

impl Builder {
    /// There is none for a program that may depend on more than can be known, as any does that is not contained.
    pub(crate) fn recipe(&self, spec: &ProgramSpec, variant: &Variant) -> Option<Recipe<'_>> {
        let ProgramKind::File(path) = &spec.kind else { return None };
        let (name, language) = self.languages().of(path)?;
        let language = language.including(spec.root.as_deref());
        let is_contained = self.isolation() == Isolation::Contained && Containment::available().is_sufficient();
        // Only the compilers of C and C++ tell what they find on a search path.
        if !is_contained || spec.objection.is_some() || (!language.links_sources && !language.read.is_empty()) {
            return None;
        }
        let source = SourceFile::among(&spec.neighbours, path, None, &language).ok()?;
        let places =
            [&files::absolute(Path::new(".")).ok()?, self.cache.root().ok()?].map(|own| own.display().to_string());
        let mut recipe = Recipe { key: String::new(), builder: self, source, language, places };
        let settings =
            recipe.portable(&format!("{:?}", (&recipe.language, variant, &spec.args, self.toolchain_digest(name)?)));
        let names = Vec::from_iter(recipe.source.files().map(|(path, _)| recipe.portable(&path.to_string_lossy())));
        let parts = names.iter().zip(recipe.source.files()).flat_map(|(name, (_, bytes))| [name.as_bytes(), bytes]);
        recipe.key = cache::key([settings.as_bytes()].into_iter().chain(parts));
        Some(recipe)
    }

    fn toolchain_digest(&self, name: &str) -> Option<String> {
        let toolchain = self.toolchain(name).ok()?;
        let mut known = lock(&self.digests.toolchains);
        Some(known.entry(name.to_owned()).or_insert_with(|| self.digest_of_tools(&toolchain)).clone())
    }

    /// The tools, their versions, and the names of the packages that are installed for them, which have versions too.
    fn digest_of_tools(&self, toolchain: &Toolchain) -> String {
        let tools = toolchain.tools.values().map(|tool| (digest(tool), toolchain::version(self, tool)));
        let prefixes = toolchain.roots.iter().map(PathBuf::as_path).chain([Path::new("/usr/local")]);
        let libraries = prefixes.flat_map(|prefix| files::entries(&prefix.join("lib")));
        let folders = libraries
            .flat_map(|own| [own.join("site-packages"), own.join("dist-packages")])
            .chain(toolchain.roots.clone());
        let mut packages = Vec::from_iter(
            folders.filter(|own| files::stem(own).ends_with("-packages")).flat_map(|own| files::entries(&own)),
        );
        packages.retain(|own| !own.ends_with("__pycache__"));
        cache::key([format!("{:?}", (Vec::from_iter(tools), &toolchain.env, packages)).as_bytes()])
    }
}

/// It is empty where there is no such file.
fn digest(path: &Path) -> String {
    files::read(path, LARGEST_FILE).map(|bytes| cache::key([&*bytes])).unwrap_or_default()
}

impl Recipe<'_> {
    /// Of `program`, which was built from this after `start`. There are none if a file has changed since.
    pub(crate) fn ingredients(&self, program: &Program, start: SystemTime) -> Option<Ingredients> {
        let list = self.portable(&std::fs::read_to_string(program.dependencies.as_ref()?).ok()?);
        let digest = self.digest(&list);
        let has_changed = self.dependencies(&list).changed_since(start)
            || self.source.files().any(|(own, _)| cache::changed_since(own, start));
        (!has_changed).then_some(Ingredients { list, digest })
    }

    pub(crate) fn still_has(&self, ingredients: &Ingredients) -> bool {
        self.digest(&ingredients.list) == ingredients.digest
    }

    fn portable(&self, text: &str) -> String {
        // The cache may lie in the current folder.
        let swap = |text: String, (place, mark): (&String, &str)| {
            ["/", "\"", ":"]
                .iter()
                .fold(text, |text, end| text.replace(&format!("{place}{end}"), &format!("{mark}{end}")))
        };
        self.places.iter().zip(PLACES).rev().fold(text.to_owned(), swap)
    }

    fn dependencies(&self, list: &str) -> Dependencies<'_> {
        let swap = |text: String, (place, mark): (&String, &str)| text.replace(mark, place);
        Dependencies::listed(&self.source, self.places.iter().zip(PLACES).fold(list.to_owned(), swap))
    }

    fn digest(&self, list: &str) -> String {
        let mut hasher = blake3::Hasher::new();
        for path in self.dependencies(list).watched(&self.language) {
            let name = path.to_string_lossy();
            let known = lock(&self.builder.digests.files).get(&path).cloned();
            let contents = known.unwrap_or_else(|| digest(&path));
            if name.starts_with("/usr/") && !name.starts_with(&self.places[0]) {
                hasher.update(name.as_bytes());
                lock(&self.builder.digests.files).entry(path).or_insert_with(|| contents.clone());
            } else {
                hasher.update(self.portable(&name).as_bytes());
            }
            hasher.update(contents.as_bytes()).update(b"\n");
        }
        hasher.finalize().to_string()
    }
}
