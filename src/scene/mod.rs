//! Scene files and steps.
//!
//! Each part uses only those before it: `syntax` parses text, `data` evaluates expressions, `apply` checks and sets keys, `steps` plays
//! lines of changes, `reload` carries those to a new tree, and `schema` describes it all. The rest is their public face.

mod apply;
mod by_name;
#[cfg(feature = "data")]
mod check;
#[cfg(feature = "data")]
mod data;
mod fragment;
mod limits;
mod loader;
mod reload;
#[cfg(feature = "schema")]
mod schema;
mod steps;
mod syntax;
#[cfg(feature = "data")]
mod values;

pub use loader::Loader;
pub use steps::{Step, StepFeed};
