//! Gives an SVG what it takes from its node: the colour and the fonts.

use std::hash::BuildHasher;

use super::NodeView;
use crate::brush::Brush;
use crate::image::ImageSource;
use crate::palette::{ThemeBase, ThemeColor};
use crate::text::Fonts;

/// The picture as it looks in this node. One that takes nothing from a node is handed back as it is.
pub(crate) fn restyled(source: &ImageSource, view: &NodeView<'_>, fonts: &mut Fonts) -> ImageSource {
    if !source.follows_node() {
        return source.clone();
    }
    let color = if let Brush::Solid(color) = view.color() { color } else { view.theme.color(ThemeColor::Text) };
    let choice = (fonts.epoch(), view.style.font(), view.style.language());
    let digest = foldhash::quality::FixedState::default().hash_one(choice);
    #[cfg(feature = "svg-text")]
    let mut lend = |families: &[String], look, characters: &str| fonts.lend(families, look, characters, view.style);
    #[cfg(not(feature = "svg-text"))]
    let mut lend = |_: &[String], _, _: &str| Vec::new();
    source.restyled(color, view.theme.base() == ThemeBase::Dark, digest, &mut lend)
}
