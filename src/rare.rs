//! A value that most of its owners never change, and that takes only a pointer's room until one does.

use std::ops::Deref;

/// A type with one default value that everyone can read.
pub(crate) trait Blank: Default + 'static {
    fn blank() -> &'static Self;
}

/// Implements [`Blank`] for a type that is `Sync`.
macro_rules! blank {
    ($type:ty) => {
        impl crate::rare::Blank for $type {
            fn blank() -> &'static Self {
                static BLANK: std::sync::LazyLock<$type> = std::sync::LazyLock::new(Default::default);
                &BLANK
            }
        }
    };
}

pub(crate) use blank;

/// Once it has a box it keeps that, so that a value which is animated through its default allocates only once.
#[derive(Clone, Default)]
pub(crate) struct Rare<T>(Option<Box<T>>);

impl<T: Blank> Rare<T> {
    /// The value, unless it has never been changed.
    pub fn get(&self) -> Option<&T> {
        self.0.as_deref()
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.0.as_deref_mut()
    }

    pub fn edit(&mut self) -> &mut T {
        self.0.get_or_insert_default()
    }

    /// Allocates nothing if the value stays blank.
    pub fn change(&mut self, change: impl FnOnce(&mut T))
    where
        T: PartialEq,
    {
        if let Some(value) = &mut self.0 {
            return change(value);
        }
        let mut value = T::default();
        change(&mut value);
        self.0 = (value != *T::blank()).then(|| Box::new(value));
    }
}

impl<T: Blank> Deref for Rare<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.get().unwrap_or_else(|| T::blank())
    }
}
