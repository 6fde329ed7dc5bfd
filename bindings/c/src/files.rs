//! The files that a program has given, which may grow after a scene has been loaded from them.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rimlight::{Assets, Bundle};

#[derive(Clone, Default)]
pub struct Files(Arc<Mutex<Bundle>>);

impl Files {
    fn bundle(&self) -> MutexGuard<'_, Bundle> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, path: &str, bytes: Vec<u8>) {
        let mut bundle = self.bundle();
        *bundle = std::mem::take(&mut *bundle).with_file(path, bytes);
    }
}

impl Assets for Files {
    fn read(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        self.bundle().read(path)
    }

    fn contains(&self, path: &Path) -> bool {
        self.bundle().contains(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.bundle().list(folder)
    }
}
