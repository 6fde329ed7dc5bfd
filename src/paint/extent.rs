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
                let rings = text.paints.iter().map(|span| span.outlines.iter().map(Outline::width).sum());
                let ink = text.block.ink?.moved(text.origin + Point::new(0.0, text.block.baseline));
                let outlined = ink.inset(-rings.fold(0.0, f32::max));
                text.shadows.iter().fold(outlined, |all, shadow| all.union(shadow.extent(outlined)))
            }
        })
    }
}
