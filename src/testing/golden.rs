//! Holds a screen to its golden, or makes it the golden.

use std::path::{Component, Path, PathBuf};

use super::culprits::{self, Culprit};
use super::difference::{Difference, Tolerance};
use super::locator::describe;
use super::png_match::is_opaque_copy;
use crate::error::{Error, Result, quote};
use crate::{Bitmap, Offscreen};

/// What came of comparing one picture with its golden.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// They are the same.
    Passed,
    /// The golden was missing or differed, and has been written.
    Updated,
    /// They differ, or one of them could not be had.
    Failed(Failure),
}

/// Why a comparison failed, and the pictures that show it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What is wrong, on one line.
    pub message: String,
    /// The golden, if it could be read.
    pub expected: Option<PathBuf>,
    /// What was drawn, if anything.
    pub actual: Option<PathBuf>,
    /// The pixels that differ, in red.
    pub difference: Option<PathBuf>,
    /// The nodes that now lie under those pixels, each with how many of them, the most first. There are at most 20.
    pub nodes: Vec<Culprit>,
}

impl Verdict {
    pub(super) fn of_error(error: Error) -> Self {
        Self::failure(error.to_string())
    }

    pub(super) fn failure(message: String) -> Self {
        Self::Failed(Failure { message, ..Failure::default() })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Judge {
    pub tolerance: Tolerance,
    pub update: bool,
    /// Where the pictures of a failure go.
    pub failures: PathBuf,
}

impl Judge {
    pub fn from_environment() -> Self {
        Self {
            tolerance: Tolerance::default(),
            update: std::env::var_os("RIMLIGHT_UPDATE").is_some_and(|value| value == "1"),
            failures: Path::new(&std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
                .join("golden-failures"),
        }
    }

    /// Judges the last frame.
    pub fn judge(&self, screen: &mut Offscreen, golden: &Path) -> Verdict {
        let ui = screen.ui_mut();
        let missing = ui.missing_characters();
        let name = |&(character, node): &(char, _)| {
            format!("U+{:04X} {} in {}", u32::from(character), quote(&character.to_string()), describe(ui, node))
        };
        let named = Vec::from_iter(missing.iter().take(8).map(name)).join("; ");
        if !missing.is_empty() {
            return Verdict::failure(format!("{}: no loaded font has {named}; load one that does", golden.display()));
        }
        #[cfg(feature = "translations")]
        if let messages @ [_, ..] = &*Vec::from_iter(ui.missing_messages().take(8)) {
            return Verdict::failure(format!("{}: {}", golden.display(), messages.join("; ")));
        }
        self.compare(screen, golden).unwrap_or_else(Verdict::of_error)
    }

    fn compare(&self, screen: &mut Offscreen, golden: &Path) -> Result<Verdict> {
        let name: PathBuf = golden.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let [actual_path, difference_path] =
            ["actual.png", "diff.png"].map(|end| self.failures.join(&name).with_extension(end));
        // Pictures of an earlier failure would mislead. If they cannot be removed, writing new ones will tell why.
        [&actual_path, &difference_path].into_iter().for_each(|stale| _ = std::fs::remove_file(stale));

        let (size, pixels) = screen.last_frame();
        if crate::file::read_asset(golden, "read the golden").is_ok_and(|file| is_opaque_copy(&file, size, pixels)) {
            return Ok(Verdict::Passed);
        }
        let (expected, actual) = (Bitmap::load_png(golden), screen.bitmap()?);
        let message = match &expected {
            Ok(expected) => match Difference::between(expected, &actual, self.tolerance) {
                Some(difference) => format!("{}: {difference}", golden.display()),
                None => return Ok(Verdict::Passed),
            },
            Err(_) if !golden.exists() => format!("{}: the golden is missing", golden.display()),
            Err(error) => error.to_string(),
        };
        if self.update {
            return save(&actual, golden).map(|()| Verdict::Updated);
        }
        let mut failure =
            Failure { message, expected: expected.is_ok().then(|| golden.to_owned()), ..Failure::default() };
        if let Ok(expected) = &expected {
            failure.nodes = culprits::under(screen.ui(), Difference::places(expected, &actual, self.tolerance));
        }
        let difference = expected.ok().map(|expected| Difference::picture(&expected, &actual, self.tolerance));
        for (image, path, field) in
            [(Some(actual), actual_path, &mut failure.actual), (difference, difference_path, &mut failure.difference)]
        {
            match image.map(|image| save(&image, &path)) {
                Some(Ok(())) => *field = Some(path),
                Some(Err(error)) => failure.message += &format!("; {error}"),
                None => {}
            }
        }
        Ok(Verdict::Failed(failure))
    }
}

fn save(image: &Bitmap, path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).map_err(|cause| Error::io(folder, "create the folder", cause))?;
    image.save_png(path)
}

/// The message, and where the pictures are.
impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&crate::error::printable(&self.message))?;
        if !self.nodes.is_empty() {
            let nodes = Vec::from_iter(self.nodes.iter().take(3).map(|node| node.name.as_str())).join("; ");
            write!(f, "\n  under it: {nodes}{}", if self.nodes.len() > 3 { "; and more" } else { "" })?;
        }
        let mut pictures = [("actual", &self.actual), ("difference", &self.difference)].into_iter();
        pictures.try_for_each(|(what, path)| match path {
            Some(path) => write!(f, "\n  {what}: {}", crate::error::printable(&path.display().to_string())),
            None => Ok(()),
        })
    }
}
