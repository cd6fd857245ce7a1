//! Everyone who is judged in one call: each gets a name of their own, and is kept from the others.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::base::files;
use crate::base::text::natural_order;
use crate::build::{Class, Languages, NotSubmission, Objection, ProgramKind, ProgramSpec, encoding, modules_among};
use crate::platform::Real;

pub(super) struct Roll {
    arguments: usize,
    entries: Vec<Entry>,
}

struct Entry {
    spec: ProgramSpec,
    /// What it is to be named after, if not as it was typed.
    label: Option<PathBuf>,
    /// Where it seems to lie. A command has no place, and nor has one of a package's own submissions.
    place: Option<PathBuf>,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Typed,
    /// Found in a folder, directly among other people's or not.
    Found {
        is_shared: bool,
    },
}

impl Roll {
    pub(super) fn new(arguments: usize) -> Self {
        Self { arguments, entries: Vec::new() }
    }

    pub(super) fn has_several_arguments(&self) -> bool {
        self.arguments > 1
    }

    pub(super) fn add_example(&mut self, spec: ProgramSpec) {
        self.entries.push(Entry { spec, label: None, place: None, origin: Origin::Typed });
    }

    pub(super) fn add_typed(&mut self, spec: ProgramSpec) {
        let label = spec.path().filter(|path| path.to_str().is_none()).map(|path| files::short(path).to_owned());
        let place = spec.path().and_then(|path| place(files::folder_of(path), path));
        self.entries.push(Entry { spec, label, place, origin: Origin::Typed });
    }

    /// `top` is the innermost folder that holds all the `programs` of the typed `folder`.
    pub(super) fn add_found(&mut self, folder: &Path, top: &Path, programs: Vec<ProgramSpec>) {
        let start = self.entries.len();
        for spec in programs {
            let is_shared = spec.path().is_some_and(|path| files::folder_of(path) == top);
            let label = spec.path().map(|path| self.label(folder, path));
            let place = spec.path().and_then(|path| place(folder, path));
            self.entries.push(Entry { spec, label, place, origin: Origin::Found { is_shared } });
        }
        let text = |entry: &Entry| entry.label.clone().unwrap_or_default().to_string_lossy().into_owned();
        self.entries[start..].sort_by(|a, b| natural_order(&text(a), &text(b)));
    }

    /// For someone who sent `path`, which is no program.
    pub(super) fn add_absent(&mut self, folder: &Path, path: &Path, reason: NotSubmission) {
        let mut spec = ProgramSpec::new("", ProgramKind::File(path.to_owned()), Path::new("."));
        spec.objection = Some(if matches!(reason, NotSubmission::NoSources) {
            Objection::NoSources
        } else {
            Objection::UnknownLanguage
        });
        let (label, place) = (Some(self.label(folder, path)), place(folder, path));
        self.entries.push(Entry { spec, label, place, origin: Origin::Found { is_shared: false } });
    }

    /// Beside other arguments, names from inside the folder could be ambiguous.
    fn label(&self, folder: &Path, path: &Path) -> PathBuf {
        if self.has_several_arguments() { files::short(path) } else { path.strip_prefix(folder).unwrap_or(path) }.into()
    }

    pub(super) fn finish(mut self, languages: &Languages) -> Vec<ProgramSpec> {
        self.name();
        if self.entries.iter().filter(|entry| entry.place.is_some()).count() > 1
            || self.entries.iter().any(|entry| matches!(entry.origin, Origin::Found { .. }))
        {
            self.keep_apart(languages);
        }
        self.entries.into_iter().map(|entry| entry.spec).collect()
    }

    /// Names that are not UTF-8 come from one archive, so their encoding is guessed from all of them.
    fn name(&mut self) {
        let bytes = |part: Component<'_>| part.as_os_str().as_encoded_bytes().to_vec();
        let parts = self.entries.iter().filter_map(|entry| entry.label.as_ref()).flat_map(|label| label.components());
        let legacy: Vec<_> = parts.map(bytes).filter(|part| str::from_utf8(part).is_err()).collect();
        let guessed = encoding::guess(&legacy.join(&b' ')).unwrap_or(encoding_rs::UTF_8);
        let readable = |part| {
            String::from_utf8(bytes(part))
                .unwrap_or_else(|error| guessed.decode_without_bom_handling(error.as_bytes()).0.into_owned())
        };
        let mut bearers: HashMap<String, Option<PathBuf>> = HashMap::new();
        let mut names = Vec::new();
        for Entry { spec, label, .. } in &self.entries {
            let name = label.as_ref().map_or_else(
                || spec.name.clone(),
                |label| files::slashed(&label.components().map(readable).collect::<PathBuf>()),
            );
            let path = spec.path().map(Path::to_owned);
            let mut choices = [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
            let is_free = |name: &String| *bearers.entry(name.clone()).or_insert_with(|| path.clone()) == path;
            names.push(choices.find(is_free).unwrap_or_default());
        }
        self.entries.iter_mut().zip(names).for_each(|(entry, name)| entry.spec.name = name);
    }

    fn keep_apart(&mut self, languages: &Languages) {
        let typed = self.entries.iter().filter(|entry| entry.origin == Origin::Typed);
        // A pattern such as `*/*.py` also gives the modules.
        let modules = modules_among(typed.filter_map(|entry| entry.spec.path()), languages);
        let (mut class, mut as_laid_out) = (Class::default(), Class::default());
        let mut members = Vec::new();
        for Entry { spec, origin, place, .. } in &mut self.entries {
            let Some((path, place)) = spec.path().zip(place.clone()) else { continue };
            let Ok(real) = path.real() else { continue };
            if !modules.contains(path) {
                let is_shared = *origin != Origin::Found { is_shared: false };
                class.add(&real, is_shared);
                if real == place {
                    as_laid_out.add(&real, is_shared);
                }
            }
            members.push((spec, place, real));
        }
        let (class, as_laid_out) = (Arc::new(class), Arc::new(as_laid_out));
        for (spec, place, real) in members {
            if as_laid_out.around(place).own(&real) {
                spec.objection = Some(Objection::LinkToAnother);
            }
            spec.neighbours = class.around(real);
        }
    }
}

/// Where `path`, which lies in `folder`, would really be if no link led from there to it.
fn place(folder: &Path, path: &Path) -> Option<PathBuf> {
    Some(folder.real().ok()?.join(path.strip_prefix(folder).ok()?))
}
