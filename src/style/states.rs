//! The states that a node can be in, and a look for each.

use std::fmt;
use std::sync::Arc;

use super::Look;

/// Some of the states that a node or a part can be in. Combine them with `|`.
///
/// Where the looks of several apply, a later state beats an earlier one, in the order of the constants from
/// [`CHECKED`](Self::CHECKED) to [`DISABLED`](Self::DISABLED), and a combination beats each of its own states. It displays as in a
/// scene: `checked-hovered`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct States(u8);

impl States {
    /// At rest.
    pub const NONE: Self = Self(0);
    /// Ticked, or switched on.
    pub const CHECKED: Self = Self(1);
    /// The chosen one of several, such as a tab or a row.
    pub const SELECTED: Self = Self(2);
    /// The mouse is over it.
    pub const HOVERED: Self = Self(4);
    /// Keys go to it.
    pub const FOCUSED: Self = Self(8);
    /// It is held down.
    pub const PRESSED: Self = Self(16);
    /// Its value is wrong.
    pub const INVALID: Self = Self(32);
    /// It or an ancestor is not enabled.
    pub const DISABLED: Self = Self(64);

    pub(crate) const POINTED: Self = Self(Self::HOVERED.0 | Self::PRESSED.0);
    pub(crate) const NAMES: [(&str, Self); 7] = [
        ("checked", Self::CHECKED),
        ("selected", Self::SELECTED),
        ("hovered", Self::HOVERED),
        ("focused", Self::FOCUSED),
        ("pressed", Self::PRESSED),
        ("invalid", Self::INVALID),
        ("disabled", Self::DISABLED),
    ];

    /// Whether it has all of `other`.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The same states, with or without those of `other`.
    #[must_use]
    pub const fn with(self, other: Self, is_in: bool) -> Self {
        Self(if is_in { self.0 | other.0 } else { self.0 & !other.0 })
    }
}

impl std::ops::BitOr for States {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Self::NAMES.iter().filter(|(_, state)| self.contains(*state)).map(|&(name, _)| name);
        f.pad(&Vec::from_iter(names).join("-"))
    }
}

impl fmt::Debug for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "States({self})")
    }
}

/// A look for each of some states, the weakest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StateLooks(Arc<[(States, Look)]>);

impl StateLooks {
    pub fn get(&self, states: States) -> Option<&Look> {
        self.iter().find(|(own, _)| *own == states).map(|(_, look)| look)
    }

    pub fn set(&mut self, states: States, look: Option<Look>) {
        let mut all = Vec::from_iter(self.iter().filter(|(own, _)| *own != states).cloned());
        all.extend(look.map(|look| (states, look)));
        all.sort_by_key(|&(states, _)| states);
        self.0 = all.into();
    }

    pub fn iter(&self) -> std::slice::Iter<'_, (States, Look)> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any is for a hover or a press.
    pub fn needs_pointers(&self) -> bool {
        self.iter().any(|(states, _)| states.0 & States::POINTED.0 != 0)
    }
}
