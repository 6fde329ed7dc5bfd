//! The built-in widgets. They use nothing that a user's widget cannot.

mod label;
mod line;
mod panel;
mod safe_area;

pub use label::Label;
pub use line::{Column, Row};
pub use panel::Panel;
pub use safe_area::SafeArea;
