//! Whose each file is, where several people's programs are judged together.
//!
//! A folder that holds another's program, and not one's own, is that other's, with all that is in it. In a
//! *shared* folder each program is another's too. All else is nobody's, as a library is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::files;

/// The programs that one program is judged beside. By default it is judged alone.
#[derive(Clone, Debug, Default)]
pub struct Neighbours(Option<(Arc<Class>, PathBuf)>);

/// All its paths are real ones.
#[derive(Debug, Default)]
pub(crate) struct Class {
    /// Every program, and every folder above one.
    places: BTreeSet<PathBuf>,
    shared: BTreeSet<PathBuf>,
}

impl Class {
    /// `is_shared` says that the programs directly beside it are other people's.
    pub(crate) fn add(&mut self, real: &Path, is_shared: bool) {
        self.places.extend(real.ancestors().map(Path::to_owned));
        self.shared.extend(is_shared.then(|| files::folder_of(real).to_owned()));
    }

    pub(crate) fn around(self: &Arc<Self>, program: PathBuf) -> Neighbours {
        Neighbours(Some((Arc::clone(self), program)))
    }
}

impl Neighbours {
    pub(super) fn exist(&self) -> bool {
        self.0.is_some()
    }

    /// Whether the files directly beside the program may be other people's.
    pub(super) fn share_its_folder(&self) -> bool {
        self.0.as_ref().is_some_and(|(class, own)| class.shared.contains(files::folder_of(own)))
    }

    /// Whether the file or folder at the `real` path is another's.
    pub(crate) fn own(&self, real: &Path) -> bool {
        let Some((class, own)) = &self.0 else { return false };
        let Some(branch) = real.ancestors().take_while(|place| !own.starts_with(place)).last() else { return false };
        class.places.contains(branch) && (branch.parent() != own.parent() || self.share_its_folder())
    }

    /// Whether the folder at the `real` path holds the program, and so perhaps its neighbours.
    pub(super) fn may_lie_in(&self, real: &Path) -> bool {
        self.0.as_ref().is_some_and(|(_, own)| files::folder_of(own).starts_with(real))
    }
}
