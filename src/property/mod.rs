//! The table of properties: every kind of node, with the name, form, default, getter and setter of each of its keys.
//!
//! It knows no widget and no file format. Scenes, steps, styles, reloading, animations, the schemas, the manual's tables
//! and the random tests all work from it. A program that sets no key by name links none of it.

// Kinds can always be declared, but only scenes and their schemas read the declarations.
#![cfg_attr(not(feature = "schema"), allow(dead_code, unused_imports))]

pub(crate) mod animation;
mod append;
mod caption_keys;
mod data;
mod fault;
mod form;
mod forms;
mod key;
mod kind;
mod layout_keys;
mod lettering_keys;
pub(crate) mod look_keys;
mod node_keys;
mod registry;
mod sample;
mod syntax;
mod table;
mod text_keys;

pub use data::Data;
pub(crate) use data::{Content, Entry, NULL};
pub use fault::Fault;
pub(crate) use fault::Read;
pub use form::Form;
pub(crate) use form::{Files, NoFiles, Reader};
pub(crate) use key::AnyKey;
pub use key::{Key, Keys};
pub use kind::{ItemFields, ItemView, Kind, KindInfo, RowBuilder, SignalInfo};
pub(crate) use look_keys::{PARTS, STATES, VARIANTS};
pub(crate) use registry::{FileKind, Registry};
#[cfg(feature = "data")]
pub(crate) use syntax::Suits;
pub(crate) use syntax::{ANY, Rule, Syntax};
pub use syntax::{KeyInfo, KeyScope};
