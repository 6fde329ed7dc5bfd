//! How a node and its parts look in each state, as plain values. `ui/styling` puts them on nodes.

mod cascade;
mod effects;
mod look;
mod part;
mod picture;
mod sheet;
mod states;

pub(crate) use cascade::{Blend, Cascade, Shown};
pub use effects::{Border, Outline, Shadow};
pub use look::Look;
pub(crate) use look::LookKeys;
pub use part::{Part, PartStyle};
pub(crate) use part::{PartLayers, Parts};
pub use picture::{BackgroundImage, Dither, ImageFit, Sampling};
pub(crate) use sheet::Setting;
pub use sheet::Style;
pub(crate) use states::StateLooks;
pub use states::States;
