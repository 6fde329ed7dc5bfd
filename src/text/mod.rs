//! Fonts, shaping and paragraphs, all in design units.
//!
//! rustybuzz and ttf-parser are used in this folder only, so that they can be replaced without touching the rest.

mod face;
mod font;
mod fonts;
mod itemize;
mod lines;
mod paragraph;
mod style;
mod system;

pub(crate) use font::Font;
pub(crate) use fonts::Fonts;
pub(crate) use lines::{Line, Lines};
pub(crate) use paragraph::Shaped;
pub use style::{Direction, FontList, TextStyle};

/// A number that no other call in this process returns. It names things in caches, and never reaches a pixel.
fn unique_id() -> u64 {
    static NEXT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
}
