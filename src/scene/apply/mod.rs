//! Checks keys against the table of properties, and sets them on a tree whole or not at all.
//!
//! A scene is a `set` step on the root of a new `Ui`, so files and steps share every key and every check.

pub(super) mod animation;
pub(super) mod append;
mod batch;
#[cfg_attr(not(feature = "data"), path = "unbound.rs")]
pub(super) mod bound;
pub(super) mod events;
pub(super) mod expect;
mod file;
mod get;
mod paths;
pub(super) mod pointing;
pub(super) mod pose;
pub(super) mod raw_input;
mod refill;
pub(super) mod root_keys;
mod row;
mod rows;
mod set;
mod state;
pub(super) mod structure;
mod style_rule;
mod styles;
mod subject;
mod template;
pub(super) mod theme;
pub(super) mod theme_keys;
pub(super) mod verbs;

pub(super) use batch::{Batch, Target};
pub(super) use file::fill;
pub(super) use get::Query;
pub(super) use row::item_key_for;
pub(super) use state::{Change, Scene, built_in};
pub(super) use subject::Subject;
