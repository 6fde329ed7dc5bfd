//! Reports all that is wrong with a scene, without drawing it.

use std::path::Path;
use std::sync::Arc;

use super::apply::bound::{Context, Findings};
use super::apply::{Batch, fill};
use super::syntax::{Source, parser};
use crate::{Error, Loader, Result};

impl Loader {
    /// Everything that is wrong with a scene and the files that it names, in the order of their lines. A sound one gives nothing.
    ///
    /// Beside all that [`load`](Self::load) would refuse, that is each message which a language lacks, each name which no data or
    /// prop defines, each fault in a component that nothing uses, and each step in an `on` that could not be played.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("till.toml");
    /// std::fs::write(&path, r#"
    ///     data = { total = 0 }
    ///     children = [{ kind = "label", bind.text = "totl", colour = "red" }]
    /// "#)?;
    /// let found = rimlight::Loader::new().check(&path);
    /// assert!(found[0].to_string().contains("no data or prop defines `totl`") && found.len() == 2);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn check(&self, path: impl AsRef<Path>) -> Vec<Error> {
        let mut errors = self.gather(path.as_ref()).unwrap_or_else(|error| vec![error]);
        errors.sort_by_cached_key(|error| error.location().map(|at| (at.file.clone(), at.line, at.column)));
        errors
    }

    fn gather(&self, path: &Path) -> Result<Vec<Error>> {
        let (parse, source) = (parser(path)?, Arc::new(Source::read_scene(&self.store, path)?));
        let (scene, findings) = (source.read_with(parse, Ok)?, Findings::default());
        let mut ui = self.ui_in(path.parent().unwrap_or(path));
        let mut batch = Batch::new(&mut ui).reading(&source);
        batch.gather(&findings);
        batch.decodes = true;
        match fill(&mut batch, &[], &scene).and_then(|()| batch.try_components()) {
            Ok(()) => {
                batch.commit();
                findings.check_listeners(&mut ui);
            }
            Err(fault) => findings.add(&Context::of(&source), fault),
        }
        Ok(findings.take().into_iter().map(|fault| source.error(fault)).collect())
    }
}
