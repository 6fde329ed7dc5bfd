//! rimlight's C ABI, from which `include/rimlight.h` is generated. The browser's package includes it as a module, so
//! its paths are relative.
//!
//! The header's opening comment has the rules that make each function safe to call.
#![expect(unsafe_code, reason = "this is the boundary with C")]

pub(crate) mod boundary;
mod drawing;
mod events;
mod files;
mod input;
pub(crate) mod scene;
mod time;
