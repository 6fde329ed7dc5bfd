//! The built-in widgets. They use nothing that a user's widget cannot.

mod button;
mod canvas;
mod checkbox;
mod grid;
mod label;
mod line;
mod look;
mod panel;
mod picture;
mod progress_bar;
mod radio_group;
mod safe_area;
mod slider;
mod spinner;
mod switch;
mod text_field;

pub use button::{Button, Variant};
pub use canvas::{Canvas, Shape};
pub use checkbox::Checkbox;
pub use grid::Grid;
pub use label::Label;
pub use line::{Column, Row};
pub use panel::Panel;
pub use picture::Picture;
pub use progress_bar::ProgressBar;
pub use radio_group::RadioGroup;
pub use safe_area::SafeArea;
pub use slider::Slider;
pub use spinner::Spinner;
pub use switch::Switch;
pub use text_field::TextField;
