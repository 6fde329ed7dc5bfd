//! Bounds on where a command draws, in its own units.

use super::Command;
use crate::geometry::{Point, Rect};
use crate::style::{Outline, Shadow};

impl Shadow {
    /// The box around the shadow of `rect`.
    pub(crate) fn extent(&self, rect: Rect) -> Rect {
        // A blur ends within three standard deviations.
        rect.moved(self.offset()).inset(-self.spread().max(0.0) - 1.5 * self.blur())
    }
}

impl Command {
    pub fn extent(&self) -> Option<Rect> {
        Some(match self {
            Self::Box { rect, .. } | Self::BoxWithin { rect, .. } => *rect,
            Self::BoxShadow { rect, shadow, .. } => shadow.extent(*rect),
            Self::Path { path, .. } => path.bounds(),
            Self::Graph { graph, .. } => graph.bounds(),
            Self::Image(image) => image.rect,
            Self::Begin(_) | Self::End => return None,
            Self::Text(text) => {
                let rings = text.paints.iter().flat_map(|span| &*span.outlines);
                let mitre = rings.filter_map(Outline::longest_mitre).fold(1.0, f32::max);
                let widths = text.paints.iter().map(|span| span.outlines.iter().map(Outline::width).sum());
                let reach = widths.fold(0.0, f32::max) * mitre;
                let outlined = match &text.lettered {
                    Some(lettered) => lettered.extent(text.block.ink, reach)?,
                    None => text.block.ink?.inset(-reach),
                };
                let outlined = outlined.moved(text.origin + Point::new(0.0, text.block.baseline));
                let own = text
                    .lettered
                    .iter()
                    .flat_map(|own| &own.spans)
                    .flat_map(|(shadows, _)| shadows.as_deref())
                    .flatten();
                // A spread has the outline's mitres too.
                let cast = |shadow: &Shadow| shadow.extent(outlined).inset(-shadow.spread().max(0.0) * (mitre - 1.0));
                text.shadows.iter().chain(own).map(cast).fold(outlined, Rect::union)
            }
        })
    }
}
