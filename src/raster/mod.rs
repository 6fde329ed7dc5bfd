//! Turns shapes into coverage, and blends colour through coverage. It knows nothing of text or of the tree.

mod blend;
mod blur;
mod coverage;
mod flatten;
mod mask;
mod paint;
mod picture;
mod simd;
mod spans;
mod stretch;
mod trace;
mod warp;

pub(crate) use blend::{Surface, Weight};
pub(crate) use blur::Blur;
pub(crate) use coverage::{Coverage, Placed};
pub(crate) use flatten::Polygons;
pub(crate) use mask::Mask;
pub(crate) use paint::Paint;
pub(crate) use picture::{Mosaic, Picture};
pub(crate) use spans::{LINES, Pen, STEPS, Spans};
pub(crate) use stretch::Cuts;
pub(crate) use trace::silhouette;
