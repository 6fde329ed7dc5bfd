//! Keeps the versions of a picture that differ in colour or fonts, so that the same setting gives the same art.

use std::sync::{Arc, Mutex, Weak};

use foldhash::HashMap;

use super::Setting;
use crate::image::Art;
use crate::lock::lock;
use crate::work::Work;

type Variants = [(f32, Arc<Art>)];

#[derive(Default)]
pub(in crate::image) struct Versions(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// By the address of the original variants, and the setting.
    versions: HashMap<(usize, Setting), Version>,
    made: u64,
}

struct Version {
    /// There are none if it cannot be made.
    variants: Option<Arc<Variants>>,
    /// This keeps other variants from taking their address.
    _original: Weak<Variants>,
    /// How many versions had been made when it was last asked for or seen in use.
    stamp: u64,
}

impl Versions {
    /// A version stays for as long as a display list holds it. A few others do too, so that a hover finds its colour again.
    /// `bulk` is the size of one.
    pub fn get_or_make(
        &self,
        original: &Arc<Variants>,
        setting: Setting,
        bulk: usize,
        make: impl FnOnce() -> Option<Arc<Variants>>,
    ) -> Option<Arc<Variants>> {
        let Kept { versions, made } = &mut *lock(&self.0);
        let key = (original.as_ptr().addr(), setting);
        if let Some(version) = versions.get_mut(&key) {
            version.stamp = *made;
            return version.variants.clone();
        }
        let variants = make();
        if !Work::Shapes.spend(versions.len(), 10) {
            return None;
        }
        *made += 1;
        let spare = if bulk < 1 << 20 { 8 } else { 2 };
        versions.retain(|_, version| {
            if version.variants.as_ref().is_some_and(|own| Arc::strong_count(own) > 1) {
                version.stamp = *made;
            }
            *made - version.stamp < spare
        });
        versions.insert(key, Version { variants: variants.clone(), _original: Arc::downgrade(original), stamp: *made });
        variants
    }
}
