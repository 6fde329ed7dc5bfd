//! Turns shapes into coverage, and blends colour through coverage. It knows nothing of text or of the tree.

mod blend;
mod blur;
mod coverage;
mod flatten;
mod mask;
mod spans;

pub(crate) use blend::{Surface, Weight};
pub(crate) use blur::Blur;
pub(crate) use coverage::{Coverage, Placed};
pub(crate) use flatten::Polygons;
pub(crate) use mask::Mask;
pub(crate) use spans::{LINES, Pen, STEPS, Spans};
