//! What placing keeps about each node: where it lies on screen, and what its widget drew.

use std::ops::Deref;

use crate::geometry::{PixelRect, Point, Rect, Size};
use crate::paint::DisplayList;
use crate::rare::{Blank, Rare};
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

/// It derefs to what is drawn, which is nothing for a node that is new or asleep.
#[derive(Default)]
pub(in crate::ui) struct Placed {
    pub drawn: Rare<Drawn>,
    pub rest: Rest,
    /// Whether the running pass has yet to place it.
    pub due: bool,
    /// Whether its pictures are to be got ready while it is hidden.
    pub is_upcoming: bool,
    pub left_out: Option<LeftOut>,
}

#[derive(Default)]
pub(in crate::ui) struct Drawn {
    pub space: Option<Space>,
    pub list: DisplayList,
    /// The size, the content box and the scale for which the list was recorded, unless the node has changed since.
    pub recorded: Option<(Size, Rect, [f32; 2])>,
    /// The pixels of its box that nothing cuts off.
    pub shown: PixelRect,
    /// Whether it can be moved by whole pixels without being lowered again, while it stays uncut and does not change.
    pub can_slide: bool,
    /// Whether the passes have it down to be placed again at some time.
    pub is_ticking: bool,
}

impl Blank for Drawn {
    fn blank() -> &'static Self {
        const NOTHING: &Drawn = &Drawn {
            space: None,
            list: DisplayList::EMPTY,
            recorded: None,
            shown: PixelRect::EMPTY,
            can_slide: false,
            is_ticking: false,
        };
        NOTHING
    }
}

impl Deref for Placed {
    type Target = Drawn;

    fn deref(&self) -> &Drawn {
        &self.drawn
    }
}

/// How near a node is to sleeping, as one of many children does while it is far off screen.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::ui) enum Rest {
    /// It has not been placed, or only before the first frame.
    #[default]
    New,
    /// It has changed, and may well again, so it misses its next chance to sleep.
    Stirred,
    /// It is awake, or lies below a node that is asleep.
    Calm,
    /// Neither it nor any node below it keeps anything for drawing. All that they would draw lies in this box, in its own units.
    Asleep(Rect),
}

impl Placed {
    pub fn has_been_placed(&self) -> bool {
        self.space.is_some() || self.rest != Rest::New
    }

    pub fn is_asleep(&self) -> bool {
        matches!(self.rest, Rest::Asleep(_))
    }

    /// Has its widget painted again when it is next placed.
    pub fn outdate(&mut self) {
        if let Some(drawn) = self.drawn.get_mut() {
            drawn.recorded = None;
        }
        self.rouse();
    }

    /// Has it placed in full when it is next visited.
    pub fn rouse(&mut self) {
        if self.is_asleep() {
            self.rest = Rest::Calm;
        }
    }

    pub fn stir(&mut self) {
        if self.rest != Rest::New {
            self.rest = Rest::Stirred;
        }
    }
}

/// How much of a node a live screen does without, since it costs too much.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) enum LeftOut {
    /// What it draws itself. It keeps its room, and its children show.
    Drawing,
    /// Its content and its children too. It has only the size that its keys give it.
    Whole,
}
