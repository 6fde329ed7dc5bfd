//! Which way a control runs.

use crate::Form;

/// Which way a [`Slider`](crate::Slider) or a [`RadioGroup`](crate::RadioGroup) runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// From side to side.
    Horizontal,
    /// Up and down.
    Vertical,
}

impl Orientation {
    pub(super) fn form() -> Form<Self> {
        Form::choice("orientation", &[("horizontal", Self::Horizontal), ("vertical", Self::Vertical)])
    }
}
