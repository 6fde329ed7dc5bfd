//! Where scenes, fonts and pictures come from: the disk, or bytes that the program gives.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::error::{Error, Result};
use crate::{file, limits};

/// Gives a scene its files in place of the disk, as from the program's own bytes or from an archive. [`Bundle`] is one.
///
/// A path is that of the scene's folder joined with what the scene says, with any `.` and `..` worked out.
pub trait Assets: Send + Sync {
    /// All the bytes of a file. A font whose bytes are borrowed is not copied.
    ///
    /// # Errors
    /// If there is no such file, or it cannot be read.
    fn read(&self, path: &Path) -> io::Result<Cow<'static, [u8]>>;

    /// Whether there is such a file. This is asked of a picture's denser variants, and of a font's name.
    fn contains(&self, path: &Path) -> bool;

    /// The paths of the files that lie directly in a folder, in any order. This is asked of a folder of translations.
    ///
    /// # Errors
    /// If the folder cannot be listed, as none can unless this is implemented.
    fn list(&self, _folder: &Path) -> io::Result<Vec<PathBuf>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "these assets do not implement `Assets::list`"))
    }
}

/// Files in memory, by their paths.
///
/// ```
/// use rimlight::{Bitmap, Bundle, Loader};
///
/// # let logo = Bitmap::from_rgba(1, 1, &[255; 4])?.to_png();
/// // `include_bytes!` puts a file into the program.
/// let bundle = Bundle::new()
///     .with_file("ui/start.toml", br#"children = [{ kind = "image", source = "../art/logo.png" }]"#)
///     .with_file("art/logo.png", logo);
/// let ui = Loader::new().with_assets(bundle).load("ui/start.toml")?;
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Bundle(BTreeMap<PathBuf, Cow<'static, [u8]>>);

impl Bundle {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same files and one more, in place of any at that path.
    pub fn with_file(mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        self.0.insert(tidy(path.as_ref()), bytes.into());
        self
    }
}

impl Assets for Bundle {
    fn read(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        self.0.get(path).cloned().ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "the bundle has no such file"))
    }

    fn contains(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.0.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// The path with its `.` and `..` worked out.
fn tidy(path: &Path) -> PathBuf {
    let mut kept = PathBuf::new();
    for part in path.components().filter(|&part| part != Component::CurDir) {
        if part == Component::ParentDir && kept.file_name().is_some() {
            kept.pop();
        } else {
            kept.push(part);
        }
    }
    kept
}

/// The disk, or else the program's assets.
#[derive(Clone, Default)]
pub(crate) struct Store(pub Option<Arc<dyn Assets>>);

impl Store {
    pub const DISK: Self = Self(None);

    pub fn is_file(&self, path: &Path) -> bool {
        self.0.as_ref().map_or_else(|| path.is_file(), |assets| assets.contains(&tidy(path)))
    }

    /// The files that lie directly in a folder. A pipe is left out, since opening one may wait for ever.
    #[cfg(feature = "translations")]
    pub fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if let Some(assets) = &self.0 {
            return assets.list(&tidy(folder));
        }
        let entries = std::fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })?;
        let paths = entries.map(|entry| Ok(folder.join(entry?.file_name())));
        paths.filter(|path| path.as_ref().map_or(true, |path| path.is_file())).collect()
    }

    /// All the bytes of a font or a picture. `action`, such as "read the font", is for errors.
    pub fn read_asset(&self, path: &Path, action: &str) -> Result<Cow<'static, [u8]>> {
        match &self.0 {
            Some(_) => self.read(path, action, limits::ASSET_BYTES),
            None => file::read_asset(path, action).map(Into::into),
        }
    }

    /// All the bytes of a file of at most `most`, which on the disk may be a pipe.
    pub fn read(&self, path: &Path, action: &str, most: usize) -> Result<Cow<'static, [u8]>> {
        let Some(assets) = &self.0 else { return file::read(path, action, most).map(Into::into) };
        let bytes = assets.read(&tidy(path)).map_err(|cause| Error::io(path, action, cause))?;
        if bytes.len() > most { Err(file::too_large(path, action, most)) } else { Ok(bytes) }
    }
}
