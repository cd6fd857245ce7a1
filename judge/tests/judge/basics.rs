//! The bundled problems.

use crate::support::Folder;

#[test]
fn the_bundled_reference_passes_from_an_empty_folder() {
    Folder::new().judge("test -p turret").exits(0).says("turret (bundled)");
}
