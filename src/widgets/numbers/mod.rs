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

built_in! {
    field::{NumberField};
}
