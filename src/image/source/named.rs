//! Loads the pictures that a scene names, and holds those that are still in use to one limit.

use std::path::Path;
use std::sync::{Arc, Weak};

use foldhash::HashMap;

use super::ImageSource;
use crate::assets::Store;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Size;
use crate::image::Art;
use crate::image::loading::Tenure;
use crate::limits::HELD_PIXELS;
use crate::work::Work;

#[derive(Default)]
pub(crate) struct NamedPictures {
    loaded: Vec<Loaded>,
    /// Those that the program has given, which come before files.
    defined: HashMap<String, ImageSource>,
}

struct Loaded {
    name: Arc<String>,
    size: Size,
    variants: Weak<[(f32, Arc<Art>)]>,
    pixels: usize,
}

impl NamedPictures {
    pub fn define(&mut self, name: &str, source: Option<ImageSource>) {
        let named = |source| ImageSource { name: Some(Arc::new(name.to_owned())), ..source };
        match source {
            Some(source) => self.defined.insert(name.to_owned(), named(source)),
            None => self.defined.remove(name),
        };
    }

    pub fn load(&mut self, store: &Store, folder: &Path, name: &str) -> Result<ImageSource> {
        if let Some(source) = self.defined.get(name) {
            return Ok(source.clone());
        }
        Work::Shapes.spend(self.loaded.len(), 5);
        self.loaded.retain(|loaded| loaded.variants.strong_count() > 0);
        let path = folder.join(name);
        let source = ImageSource::open_in(store, &path, Tenure::Borrowed)?;
        let pixels = source.variants.iter().map(|(_, art)| art.bulk()).sum();
        if self.loaded.iter().fold(pixels, |all, own| all + own.pixels) > HELD_PIXELS {
            let (path, megabytes) = (path.display(), HELD_PIXELS * 4 / 1_000_000);
            let message =
                format!("{path}: with it, SVGs and small pictures are past the limit of {megabytes} MB in all");
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        let (name, variants) = (Arc::new(name.to_owned()), Arc::downgrade(&source.variants));
        self.loaded.push(Loaded { name: name.clone(), size: source.size, variants, pixels });
        Ok(ImageSource { name: Some(name), ..source })
    }

    /// What takes the place of a file that did not load. It shows nothing, and reads back as its name.
    pub fn missing(name: &str, error: Error) -> ImageSource {
        ImageSource { name: Some(Arc::new(name.to_owned())), ..ImageSource::new(Art::Missing(error).into(), 1.0) }
    }

    /// The latest picture of that name that is still in use.
    pub fn in_use(&self, name: &str) -> Option<ImageSource> {
        if let Some(source) = self.defined.get(name) {
            return Some(source.clone());
        }
        self.loaded.iter().rev().filter(|loaded| *loaded.name == name).find_map(|loaded| {
            Some(ImageSource {
                size: loaded.size,
                variants: loaded.variants.upgrade()?,
                name: Some(loaded.name.clone()),
            })
        })
    }
}
