//! Changes the fonts of one scene for those of the next.

use std::path::PathBuf;
use std::rc::Rc;

use foldhash::HashMap;

use super::{Fonts, LoadedFile};
use crate::assets::Store;
use crate::text::face::Face;

/// The fonts that have been read, while a reload reads them again.
pub(crate) struct Files(Vec<LoadedFile>, HashMap<PathBuf, Vec<Rc<Face>>>);

impl Fonts {
    /// Sets where the paths in font lists lead, and the folder that they start from.
    pub fn set_folder(&mut self, store: Store, folder: PathBuf) {
        (self.store, self.folder) = (store, folder);
        self.renew();
    }

    /// Takes over what `other` has prepared of the faces that both have.
    #[cfg(feature = "testing")]
    pub fn adopt(&mut self, other: Self) {
        let known =
            Vec::from_iter(other.loaded.iter().flat_map(|file| &file.faces).chain(other.opened.values().flatten()));
        let loaded = self.loaded.iter_mut().flat_map(|file| &mut file.faces);
        for face in loaded.chain(self.opened.values_mut().flatten()) {
            let is_same =
                |old: &&&Rc<Face>| (old.index, old.family()) == (face.index, face.family()) && old.bytes == face.bytes;
            if let Some(&old) = known.iter().find(is_same) {
                *face = old.clone();
            }
        }
        (self.default, self.instances, self.words) = (other.default, other.instances, other.words);
        self.renew();
    }

    pub fn loaded_count(&self) -> usize {
        self.loaded.len()
    }

    pub fn take_files(&mut self) -> Files {
        self.renew();
        Files(std::mem::take(&mut self.loaded), std::mem::take(&mut self.opened))
    }

    pub fn restore_files(&mut self, files: Files) {
        Files(self.loaded, self.opened) = files;
        self.renew();
    }

    /// Lets go of `files`, but for those that were loaded after the first `replaced`.
    pub fn keep_files(&mut self, files: Files, replaced: usize) {
        self.loaded.extend(files.0.into_iter().skip(replaced));
        self.start_over();
    }
}
