//! Loads the pictures that a scene names, and holds those that are still in use to one limit.

use std::path::Path;
use std::sync::{Arc, Weak};

use super::ImageSource;
use crate::assets::Store;
use crate::error::Result;
use crate::geometry::Size;
use crate::image::Art;
use crate::work::Work;

#[derive(Default)]
pub(crate) struct NamedPictures(Vec<Loaded>);

struct Loaded {
    name: Arc<String>,
    size: Size,
    variants: Weak<[(f32, Arc<Art>)]>,
    /// It lives for as long as any picture that was made from this one.
    first: Weak<Art>,
    pixels: usize,
}

impl NamedPictures {
    pub fn load(&mut self, store: &Store, folder: &Path, name: &str) -> Result<ImageSource> {
        Work::Shapes.spend(self.0.len(), 5);
        self.0.retain(|loaded| loaded.first.strong_count() > 0);
        let source = ImageSource::load_beside(store, &folder.join(name), self.0.iter().map(|own| own.pixels).sum())?;
        let (name, variants) = (Arc::new(name.to_owned()), Arc::downgrade(&source.variants));
        let first = Arc::downgrade(&source.variants[0].1);
        self.0.push(Loaded { name: name.clone(), size: source.size, variants, first, pixels: source.bulk() });
        Ok(ImageSource { name: Some(name), ..source })
    }

    /// The latest picture of that name that is still in use.
    pub fn in_use(&self, name: &str) -> Option<ImageSource> {
        self.0.iter().rev().filter(|loaded| *loaded.name == name).find_map(|loaded| {
            Some(ImageSource {
                size: loaded.size,
                variants: loaded.variants.upgrade()?,
                name: Some(loaded.name.clone()),
            })
        })
    }
}
