//! What placing keeps about each node: where it lies on screen, and what its widget drew.

use crate::geometry::{PixelRect, Point, Rect, Size};
use crate::paint::DisplayList;
use crate::render::Placement;

/// What a node's content and children are placed in.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) struct Space {
    pub placement: Placement,
    /// The node's corner from the root's, leaving aside every rotation and scale.
    pub origin: Point,
    pub content: Rect,
    /// How far its children are scrolled.
    pub scroll: [f64; 2],
    /// Whether it is hidden only because it, or a node above it, is yet to be shown.
    pub is_upcoming: bool,
}

#[derive(Default)]
pub(in crate::ui) struct Placed {
    pub space: Option<Space>,
    pub list: DisplayList,
    /// The size, the content box and the scale for which the list was recorded, unless the node has changed since.
    pub recorded: Option<(Size, Rect, [f32; 2])>,
    /// The pixels of its box that nothing cuts off.
    pub shown: PixelRect,
    /// Whether it can be moved by whole pixels without being lowered again, while it stays uncut and does not change.
    pub can_slide: bool,
    /// Whether the running pass has yet to place it.
    pub due: bool,
    /// Whether the passes have it down to be placed again at some time.
    pub is_ticking: bool,
    /// Whether its pictures are to be got ready while it is hidden.
    pub is_upcoming: bool,
    pub left_out: Option<LeftOut>,
}

/// How much of a node a live screen does without, since it costs too much.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) enum LeftOut {
    /// What it draws itself. It keeps its room, and its children show.
    Drawing,
    /// Its content and its children too. It has only the size that its keys give it.
    Whole,
}
