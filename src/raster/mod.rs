//! Turns shapes into coverage, and blends colour through coverage. It knows nothing of text or of the tree.

mod blend;
mod blur;
mod coverage;
mod crossings;
mod flatten;
mod graph;
mod mask;
mod offset;
mod paint;
mod picture;
mod simd;
mod stamp;
mod stretch;
mod sweep;
mod trace;
mod warp;

pub(crate) use blend::{Surface, Weight};
pub(crate) use blur::Blur;
pub(crate) use coverage::Coverage;
pub(crate) use crossings::{LINES, STEPS, Swept};
pub(crate) use graph::Graph;
pub(crate) use mask::Mask;
pub(crate) use offset::Pen;
pub(crate) use paint::Paint;
pub(crate) use picture::{Mosaic, Picture};
pub(crate) use stamp::{PHASES, Press, Stamp};
pub(crate) use stretch::Cuts;
pub(crate) use trace::silhouette;
