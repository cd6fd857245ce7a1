//! Finds the description that a call names.

use std::path::Path;

use gavel_generator::{Spec, text};

use crate::args::Args;
use crate::suggest::did_you_mean;
use crate::{Failure, files};

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));
const DEFAULT_PROBLEM: &str = "turret";
const MOST_MIB: u64 = 1;

pub(crate) fn built_in_names() -> Vec<&'static str> {
    BUILT_IN.iter().map(|&(name, _)| name).collect()
}

pub(crate) fn load(args: &Args) -> Result<Spec, Failure> {
    let spec = match &args.spec {
        Some(text) if Path::new(text).is_file() || text::looks_like_path(text) => from_file(Path::new(text))?,
        Some(text) => Spec::parse("--spec", text)?,
        None => named(args.problem.as_deref().unwrap_or(Path::new(DEFAULT_PROBLEM)))?,
    };
    Ok(args.set.iter().try_fold(spec, |spec, setting| spec.narrowed(setting))?)
}

fn named(path: &Path) -> Result<Spec, Failure> {
    let name = path.to_string_lossy();
    if let Some((_, bytes)) = BUILT_IN.iter().find(|(known, _)| *known == name) {
        return parse(&name, bytes);
    }
    if path.is_dir() {
        return from_file(&path.join("input.spec"));
    }
    if !path.exists() && name.contains(':') && name.contains("..") {
        return Err(format!("there is no file `{name}`; a description goes after --spec").into());
    }
    if path.exists() || path.extension().is_some() || path.components().count() > 1 {
        return from_file(path);
    }
    let names = built_in_names();
    let advice = did_you_mean(&name, names.iter().copied());
    Err(format!("there is no problem or file `{name}`{advice}\nthe built-in problems are {}", names.join(", ")).into())
}

fn from_file(path: &Path) -> Result<Spec, Failure> {
    parse(&path.to_string_lossy(), &files::read(path, MOST_MIB)?)
}

fn parse(origin: &str, bytes: &[u8]) -> Result<Spec, Failure> {
    let text = text::decode(bytes).map_err(|error| format!("{origin}: {error}"))?;
    Ok(Spec::parse(origin, &text)?)
}
