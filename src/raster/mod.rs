//! Turns shapes into coverage, and blends colour through coverage. It knows nothing of text or of the tree.

mod bands;
mod blend;
mod blur;
mod boundary;
mod coverage;
mod crossings;
mod fade;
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

pub(crate) use bands::Mitres;
pub(crate) use blend::{Surface, Weight};
pub(crate) use blur::Blur;
pub(crate) use boundary::{Boundary, Tip};
pub(crate) use coverage::{Coverage, Union};
pub(crate) use crossings::{LINES, STEPS, Swept};
pub(crate) use fade::Fade;
pub(crate) use graph::Graph;
pub(crate) use mask::Mask;
pub(crate) use offset::Pen;
pub(crate) use paint::Paint;
pub(crate) use picture::{Mosaic, Picture};
pub(crate) use stamp::{PHASES, Press, Stamp};
pub(crate) use stretch::Cuts;
pub(crate) use trace::silhouette;
