//! Keeps what is dear to make.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// Values by name. Names may come from data, so it starts afresh when it is full.
pub(super) struct Recent<V>(Mutex<BTreeMap<String, Arc<V>>>);

impl<V> Recent<V> {
    const MOST: usize = 256;

    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn get(&self, name: &str, new: impl FnOnce() -> V) -> Arc<V> {
        let mut values = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = values.get(name) {
            return value.clone();
        }
        if values.len() == Self::MOST {
            values.clear();
        }
        values.entry(name.to_owned()).or_insert(Arc::new(new())).clone()
    }
}

impl<V> Default for Recent<V> {
    fn default() -> Self {
        Self::new()
    }
}
