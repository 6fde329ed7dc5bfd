//! Fonts, shaping and paragraphs, all in design units.
//!
//! rustybuzz and ttf-parser are used in this folder only, so that they can be replaced without touching the rest.

mod bridges;
mod cff2;
mod characters;
mod cmap;
mod color;
mod face;
mod fallback;
mod fit;
mod font;
mod fonts;
mod itemize;
mod lines;
mod lists;
mod loss;
mod names;
mod outline;
mod paragraph;
mod passage;
mod reuse;
mod ruby;
mod rules;
mod shaper;
mod style;
#[cfg_attr(not(feature = "system-fonts"), path = "no_system.rs")]
mod system;
mod vertical;
mod woff;
mod wrap;

pub(crate) use characters::on_one_line;
pub(crate) use color::{ColorGlyph, ColorLayer, ColorLine, Shading};
pub use fit::Overflow;
pub(crate) use fit::Room;
pub(crate) use font::Font;
pub(crate) use fonts::Fonts;
pub(crate) use lines::{Line, Lines};
pub use lists::{FontFeatures, FontList, FontVariations};
pub(crate) use paragraph::{Inset, Shaped, Stretch, is_joined_text};
pub(crate) use passage::{Cluster, Stance, Type};
pub use style::{Direction, FontStyle, TextStyle, WordBreak};
pub use vertical::WritingMode;
pub(crate) use {lists::tag, style::is_language_tag};
