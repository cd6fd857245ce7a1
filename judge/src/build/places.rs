//! The places where people's tools lie, though they are not on PATH or have another name there.

use std::path::{Path, PathBuf};

use crate::base::files;
use crate::base::text::natural_order;
use crate::platform::program_at;

/// The executables at `place`, which is a name on PATH or a path. That may begin with a `%VARIABLE%`, and a `*` at the
/// end of one of its parts stands for a version. The newest comes first.
pub(super) fn programs_at(place: &str) -> Vec<PathBuf> {
    let expanded = match place.strip_prefix('%').and_then(|rest| rest.split_once('%')) {
        Some((name, rest)) => std::env::var(name).ok().map(|value| value + rest),
        None if !place.contains('/') => return which::which_all(place).into_iter().flatten().collect(),
        None => Some(place.to_owned()),
    };
    let paths = expanded.into_iter().flat_map(|place| match place.split_once('*') {
        Some((start, rest)) => versions(start.as_ref()).into_iter().map(|own| own + rest).collect(),
        None => vec![place],
    });
    paths.filter_map(|path| program_at(&PathBuf::from_iter(Path::new(&path).components()))).collect()
}

/// The paths that go on from `start` with a number.
fn versions(start: &Path) -> Vec<String> {
    let mut paths = Vec::from_iter(files::entries(files::folder_of(start)).iter().map(|path| files::slashed(path)));
    let start = files::slashed(start);
    let is_version = |rest: &str| rest.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    paths.retain(|path| path.strip_prefix(&start).is_some_and(is_version));
    paths.sort_by(|one, other| natural_order(other, one));
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_version_comes_first_and_other_tools_are_left_out() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["gcc-9", "gcc-14", "gcc-ar-14", "gcc"] {
            let path = folder.path().join(name).with_extension(std::env::consts::EXE_EXTENSION);
            std::fs::write(&path, "").and_then(|()| crate::platform::set_executable(&path, true)).unwrap();
        }
        let found = programs_at(&format!("{}/gcc-*", folder.path().display()));
        assert_eq!(Vec::from_iter(found.iter().map(|path| files::stem(path))), ["gcc-14", "gcc-9"]);
    }
}
