//! Keeps the state of the layers above a `Ui`, which knows nothing of it.

#![cfg_attr(not(feature = "scene"), expect(dead_code, reason = "only scenes keep such state"))]

use std::any::Any;

/// At most one value of each type.
#[derive(Default)]
pub(crate) struct Extensions(Vec<Box<dyn Any>>);

impl Extensions {
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| value.downcast_ref())
    }

    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(|value| value.downcast_mut())
    }

    pub fn get_or_insert_with<T: Any>(&mut self, new: impl FnOnce() -> T) -> &mut T {
        if self.get::<T>().is_none() {
            self.0.push(Box::new(new()));
        }
        self.get_mut().expect("it has just been put there")
    }
}
