//! Reads a folder that has a Fluent file for each language.

use std::path::{Path, PathBuf};

use super::Translations;
use super::file::error_at;
use crate::assets::Store;
use crate::error::{Error, Result};

const MOST_BYTES: usize = 8 << 20;
const ACTION: &str = "read the translations";

impl Translations {
    /// Reads each file in a folder that is named for a language, such as `en.ftl`, `de-CH.ftl` or `de_CH.ftl`.
    ///
    /// # Errors
    /// If the folder has no Fluent file, or one cannot be read or [added](Self::add).
    pub fn load(folder: impl AsRef<Path>) -> Result<Self> {
        let (translations, faults) = Self::read(&Store::DISK, folder.as_ref());
        faults.into_iter().next().map_or(Ok(translations), Err)
    }

    /// The Fluent files in a folder, by name.
    #[cfg(feature = "data")]
    pub(crate) fn files(store: &Store, folder: &Path) -> Vec<PathBuf> {
        list(store, folder).unwrap_or_default()
    }

    /// What is sound in a folder, and what is not.
    pub(crate) fn read(store: &Store, folder: &Path) -> (Self, Vec<Error>) {
        let mut translations = Self::new();
        let faults = match list(store, folder) {
            Ok(paths) => {
                let add = |path: &PathBuf| translations.add_file(store, path).unwrap_or_else(|error| vec![error]);
                paths.iter().flat_map(add).collect()
            }
            Err(error) => vec![error],
        };
        (translations, faults)
    }

    /// Adds what is sound in a file, and gives its faults.
    fn add_file(&mut self, store: &Store, path: &Path) -> Result<Vec<Error>> {
        let (name, language) = (path.display().to_string(), path.file_stem().unwrap_or_default().to_string_lossy());
        let bytes = store.read(path, ACTION, MOST_BYTES)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if let Some(at) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) {
            return Err(error_at(&name, &text, at, "this is not UTF-8; save the file with that encoding"));
        }
        let (file, faults) = self.parse(&language, &name, &text)?;
        self.insert(&language, file);
        Ok(faults)
    }
}

fn list(store: &Store, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = store.list(folder).map_err(|cause| Error::io(folder, ACTION, cause))?;
    // Editors and archivers leave hidden files with the same ending.
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ftl")) && !is_hidden(path));
    paths.sort();
    if paths.is_empty() {
        return Err(Error::io(folder, ACTION, "the folder has no Fluent file, such as `en.ftl`"));
    }
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::assets::Bundle;

    #[test]
    fn a_bundle_s_folder_is_listed_and_every_fault_in_it_is_found() {
        let bundle = Bundle::new()
            .with_file("ui/words/de-CH.ftl", b"a = 1\nb = }\na = 2")
            .with_file("ui/words/de_CH.ftl", b"a = 3")
            .with_file("ui/words/en.ftl", b"\xff")
            .with_file("ui/words/old/fr.ftl", b"}");
        let (store, folder) = (Store(Some(Arc::new(bundle))), Path::new("ui/./words"));
        assert_eq!(Translations::files(&store, folder).len(), 3);
        let faults = Translations::read(&store, folder).1;
        let places = faults.iter().filter_map(Error::location).map(|at| (at.line, at.column));
        assert_eq!(Vec::from_iter(places), [(2, 5), (3, 1), (1, 1), (1, 1)]);
    }
}
