//! A field for a number.

mod decimal;
mod editing;
mod field;
mod keys;
mod message;
mod notation;
mod paint;
mod scale;
mod step_button;

pub(super) use notation::{Notation, is_direction_mark};

built_in! {
    field::{NumberField};
}
