//! The keys of a text field.

use super::keys::Key;

pub(super) const TEXT_FIELD: &[Key] = &[];
