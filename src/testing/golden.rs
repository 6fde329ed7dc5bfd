//! Compares a picture with its golden, pixel for pixel.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::{Image, PixelRect, PixelSize};

pub(super) enum Difference {
    Size { expected: PixelSize, actual: PixelSize },
    Pixels { count: usize, bounds: PixelRect },
}

impl Difference {
    pub fn between(expected: &Image, actual: &Image) -> Option<Self> {
        if expected == actual {
            return None;
        }
        if expected.size() != actual.size() {
            return Some(Self::Size { expected: expected.size(), actual: actual.size() });
        }
        let width = actual.size().width as usize;
        let differing = pairs(expected, actual).enumerate().filter(|(_, (expected, actual))| expected != actual);
        let (count, bounds) = differing.fold((0, PixelRect::EMPTY), |(count, bounds), (index, _)| {
            (count + 1, bounds.union(PixelRect::new((index % width) as i32, (index / width) as i32, 1, 1)))
        });
        Some(Self::Pixels { count, bounds })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { expected, actual } => {
                write!(f, "the size is {}x{}, not {}x{}", actual.width, actual.height, expected.width, expected.height)
            }
            Self::Pixels { count, bounds } => {
                let pixels = if *count == 1 { "pixel differs" } else { "pixels differ" };
                write!(
                    f,
                    "{count} {pixels}, within {}x{} at ({}, {})",
                    bounds.width(),
                    bounds.height(),
                    bounds.x(),
                    bounds.y()
                )
            }
        }
    }
}

fn pairs<'a>(a: &'a Image, b: &'a Image) -> impl Iterator<Item = (&'a [u8; 4], &'a [u8; 4])> {
    a.as_rgba().as_chunks().0.iter().zip(b.as_rgba().as_chunks().0)
}

/// Fails unless `actual` equals the golden, and then leaves pictures of the failure in the folder `failures`.
pub(super) fn check(actual: &Image, golden: &Path, failures: &Path) -> Result<()> {
    let expected = Image::load_png(golden);
    let fault = match &expected {
        Ok(expected) => Difference::between(expected, actual).map(|found| format!("{}: {found}", golden.display())),
        Err(error) => Some(error.to_string()),
    };
    let Some(fault) = fault else { return Ok(()) };
    let name: PathBuf = golden.components().filter(|part| matches!(part, Component::Normal(_))).collect();
    let saved = failures.join(&name).with_extension("actual.png");
    save(actual, &saved)?;
    if let Some(expected) = expected.ok().filter(|expected| expected.size() == actual.size()) {
        save(&highlight(&expected, actual)?, &failures.join(name).with_extension("diff.png"))?;
    }
    let advice = "if it is right, run again with RIMLIGHT_UPDATE=1";
    Err(Error::new(ErrorKind::Invalid, format!("{fault}; look at {}, and {advice}", saved.display())))
}

/// Makes `actual` the golden, unless it has those pixels already.
pub(super) fn update(actual: &Image, golden: &Path) -> Result<()> {
    if Image::load_png(golden).is_ok_and(|expected| expected == *actual) { Ok(()) } else { save(actual, golden) }
}

fn save(image: &Image, path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).map_err(|cause| Error::io(folder, "create the folder", cause))?;
    image.save_png(path)
}

/// The pixels that differ in red, over a pale copy of the rest.
fn highlight(expected: &Image, actual: &Image) -> Result<Image> {
    let pixel = |(expected, actual): (&[u8; 4], &[u8; 4])| {
        let pale = 192 + expected[1] / 4;
        if expected == actual { [pale, pale, pale, 255] } else { [255, 0, 0, 255] }
    };
    let bytes: Vec<u8> = pairs(expected, actual).flat_map(pixel).collect();
    Image::from_rgba(actual.size().width, actual.size().height, &bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grey(last: u8) -> Image {
        Image::from_rgba(2, 2, [[9, 9, 9, 255], [9, 9, 9, 255], [9, 9, 9, 255], [last, 9, 9, 255]].as_flattened())
            .unwrap()
    }

    #[test]
    fn one_level_in_one_pixel_fails_and_leaves_the_golden_alone() {
        let (goldens, failures) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let golden = goldens.path().join("deep/a.png");
        update(&grey(9), &golden).unwrap();
        check(&grey(9), &golden, failures.path()).unwrap();

        let message = check(&grey(10), &golden, failures.path()).unwrap_err().to_string();
        assert!(message.contains("1 pixel differs, within 1x1 at (1, 1)"), "{message}");
        assert_eq!(Image::load_png(&golden).unwrap(), grey(9));
        let actual = message.split("look at ").nth(1).unwrap().split(", and").next().unwrap();
        assert_eq!(Image::load_png(actual).unwrap(), grey(10));
        assert_eq!(Image::load_png(actual.replace(".actual.", ".diff.")).unwrap().pixel(1, 1), crate::Color::RED);
    }

    #[test]
    fn a_missing_golden_fails() {
        let folder = tempfile::tempdir().unwrap();
        let golden = folder.path().join("none.png");
        assert!(
            check(&grey(9), &golden, &folder.path().join("failures")).unwrap_err().to_string().contains("none.png")
        );
        assert!(!golden.exists());
    }
}
