//! Reads a file of steps, with the files that it includes.

use std::path::{Path, PathBuf};

use super::{Step, on_line};
use crate::assets::Store;
use crate::error::{Error, Result, quote};
use crate::scene::apply::structure::INCLUDE;
use crate::scene::apply::verbs;
use crate::scene::limits::{INCLUDE_DEPTH, SCRIPT_BYTES, STEPS};
use crate::scene::syntax::Source;

/// What an included file counts as at least, since opening it takes time.
const LEAST_BYTES: usize = 1024;

impl Step {
    /// Reads a file of steps, one to a line. Blank lines and `//` comments are skipped, and a line such as
    /// `{"include": "log-in.jsonl"}` stands for the steps of that file.
    ///
    /// # Errors
    /// If a file cannot be read, has a line that is not JSON, or includes itself; or if there are more than a million lines.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let mut script = Script::default();
        script.add(path.as_ref(), &read(path.as_ref())?)?;
        Ok(script.steps)
    }
}

fn read(path: &Path) -> Result<Source> {
    Source::read(&Store::DISK, path, "read the steps")
}

#[derive(Default)]
struct Script {
    steps: Vec<Step>,
    /// The files that are being read, each included by the one before.
    open: Vec<PathBuf>,
    included_bytes: usize,
}

impl Script {
    fn add(&mut self, path: &Path, Source { name, text, .. }: &Source) -> Result<()> {
        let too_many = |line| on_line(name, line, format!("a file of steps may have at most {STEPS} lines"));
        if text.lines().nth(STEPS).is_some() {
            return Err(too_many(STEPS + 1));
        }
        self.open.push(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        for step in Step::read(name, text.as_bytes()) {
            let step = step?;
            if verbs::is(INCLUDE, &step.value) {
                self.include(path, &step)?;
            } else if self.steps.len() < STEPS {
                self.steps.push(step);
            } else {
                return Err(too_many(step.source.first_line));
            }
        }
        self.open.pop();
        Ok(())
    }

    fn include(&mut self, from: &Path, step: &Step) -> Result<()> {
        let given = verbs::alone(&step.value, INCLUDE, |name| Ok((name, name.string()?)));
        let (written, name) = given.map_err(|fault| step.source.error(fault))?;
        let refuse = |message: String| Err(step.source.error(written.fault(message)));
        let path = from.parent().unwrap_or(from).join(name);
        if !step.tags.is_empty() {
            return refuse("`include` takes no `tag`; give that to a step after it".into());
        } else if path.canonicalize().is_ok_and(|real| self.open.contains(&real)) {
            return refuse(format!("{} comes to include itself", quote(name)));
        } else if self.open.len() > INCLUDE_DEPTH {
            return refuse(format!("files may include each other at most {INCLUDE_DEPTH} deep"));
        }
        let blame =
            |error: Error| if error.location().is_some() { error } else { step.source.error(written.caused(&error)) };
        let source = read(&path).map_err(blame)?;
        self.included_bytes += source.text.len().max(LEAST_BYTES);
        if self.included_bytes > SCRIPT_BYTES {
            return refuse(format!("the included files are past their limit of {} MiB in all", SCRIPT_BYTES >> 20));
        }
        self.add(&path, &source)
    }
}
